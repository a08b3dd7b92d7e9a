"""The rules: pure Python, with no screen, files, clock or global random."""
