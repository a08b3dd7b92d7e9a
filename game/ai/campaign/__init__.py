"""Computer players for the pages between the parts of a campaign."""
