"""The computer players of stance combat."""
