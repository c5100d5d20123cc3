"""The /admin pages, and the moderation and maintenance that they share with the commands."""
