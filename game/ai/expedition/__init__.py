"""The computer players of an expedition, on the map. Fights have players of their own."""
