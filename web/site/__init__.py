"""Pages about the site itself: help, the health check and robots.txt."""
