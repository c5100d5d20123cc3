"""Connecting to the database, migrating it, and writing to it."""
