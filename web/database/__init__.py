"""Connects to the database, migrates it and runs transactions."""
