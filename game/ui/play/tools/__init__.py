"""The map tools: line of sight, the enemy's reach and the order of battle."""
