"""One board for everyone, each UTC day."""
