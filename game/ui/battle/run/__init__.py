"""The pages of a run: beginning one, and its ladder, army and next siege."""
