"""The database reads and writes that several features share."""
