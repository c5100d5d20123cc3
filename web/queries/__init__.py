"""The rows that several features share: games, players and names."""
