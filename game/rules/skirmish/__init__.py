"""Skirmishes: single figures with facing, weapons and spells."""
