"""Measurements too long for the tests. Each is run with `python -m benchmarks.NAME`."""
