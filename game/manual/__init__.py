"""The manual as the game reads it: its pages, its tables, and the rule behind each refusal and modifier."""
