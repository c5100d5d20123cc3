"""The web side: blueprints, and what they share."""
