"""What belongs to a player, beside their games."""
