"""Reads the statistics page."""


def get_summaries(player):
    """Return the figures of each card by the card's heading."""
    sections = player.get("/stats").all("section")
    return {section.all("h2")[0].text: section.all("dl")[0].text for section in sections}
