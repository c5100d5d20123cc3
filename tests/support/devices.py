"""Linking browsers, as a player does it."""


def link_code(player):
    return player.post("/player/link").id("link-code").text


def recovery_code(player):
    return player.post("/player/recovery").id("recovery-code").text


def link(player, newcomer):
    newcomer.post("/player/join", code=link_code(player))
    return newcomer


def devices_of(player):
    """Their ids, the player's own first."""
    return [each["data-device"] for each in player.get("/player/devices").all(having="data-device")]


def are_one(*players):
    return len({frozenset(devices_of(player)) for player in players}) == 1
