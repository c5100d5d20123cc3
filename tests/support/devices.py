"""Links browsers to one player, through the pages that a player uses."""


def get_link_code(player):
    return player.post("/player/link").id("link-code").text


def get_recovery_code(player):
    return player.post("/player/recovery").id("recovery-code").text


def link_device(player, newcomer):
    newcomer.post("/player/join", code=get_link_code(player))
    return newcomer


def list_devices(player):
    """Return the ids of the player's devices. This browser's comes first."""
    return [each["data-device"] for each in player.get("/player/devices").all(having="data-device")]


def are_one_player(*players):
    return len({frozenset(list_devices(player)) for player in players}) == 1
