"""Slow thinking, kept out of the processes that answer moves."""
