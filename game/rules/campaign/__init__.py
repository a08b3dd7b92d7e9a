"""A campaign: scenarios of any rules in a chain, each shaped by those before."""
