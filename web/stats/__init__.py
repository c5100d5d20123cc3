"""A player's own history and figures."""
