"""The player's name and devices, and deleting their data."""
