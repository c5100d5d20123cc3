"""Starting games, showing them and moving in them."""
