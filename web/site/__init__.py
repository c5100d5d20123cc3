"""Pages about the site itself, such as help and privacy."""
