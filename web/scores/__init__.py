"""The leaderboards: saving scores, ranking them and showing them."""
