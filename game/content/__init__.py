"""Reads Tiled maps and TOML scenarios, and builds the rules' objects from them."""
