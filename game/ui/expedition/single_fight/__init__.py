"""The screens that set up a single fight at any place in Moria."""
