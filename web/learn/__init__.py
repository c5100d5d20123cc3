"""The course, and puzzles."""
