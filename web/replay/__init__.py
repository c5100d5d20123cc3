"""Replays of finished games, and their reviews."""
