"""Play by file: sending the game to a person elsewhere, and opening what they send."""
