"""The screens before a game: title, scenario picker and Load list."""
