"""A run's sieges: its ladder, its veterans, and the battle that each rung comes to."""
