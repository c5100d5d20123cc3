"""Linking browsers, as a player does it."""


def get_link_code(player):
    return player.post("/player/link").id("link-code").text


def get_recovery_code(player):
    return player.post("/player/recovery").id("recovery-code").text


def link_device(player, newcomer):
    newcomer.post("/player/join", code=get_link_code(player))
    return newcomer


def list_devices(player):
    """Their ids, the player's own first."""
    return [each["data-device"] for each in player.get("/player/devices").all(having="data-device")]


def are_one_player(*players):
    return len({frozenset(list_devices(player)) for player in players}) == 1
