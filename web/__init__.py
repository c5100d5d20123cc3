"""The web side: a package for each feature, on top of `store` and `core`."""
