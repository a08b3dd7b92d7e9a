"""Drawing a board: the painter, an author's tiles, the camera and the minimap."""
