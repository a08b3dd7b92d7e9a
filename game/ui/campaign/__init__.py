"""The pages between the parts of a campaign."""
