"""King of the hill: walk to the top, and stay there for a turn."""
