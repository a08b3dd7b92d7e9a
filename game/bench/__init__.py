"""`deeping bench`: how fast the real screen and rules are on Helm's Deep."""
