"""Tiled maps and TOML scenarios in, rules objects out."""
