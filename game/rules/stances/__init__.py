"""Stance combat: a company against its foes, on the combat diagram."""
