"""The screen of stance combat: the combat diagram."""
