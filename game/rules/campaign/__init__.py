"""Campaign rules: a chain of scenarios of any rules, each changed by the results before it."""
