"""A player's own statistics and history of games."""
