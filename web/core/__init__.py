"""What every feature builds on. Nothing here imports a feature."""
