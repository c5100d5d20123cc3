"""Plays the daily board."""


def open_daily(player):
    response = player.client.post("/daily")
    assert response.status_code == 303
    return response.location


def begin_daily(player):
    game = open_daily(player)
    [start] = player.get(game).all(having="data-start")
    player.move(game, "reveal:" + start["id"][2:].replace("-", ","))
    return game


def win_daily(player, clock, seconds=60):
    game = begin_daily(player)
    clock.advance(seconds)
    player.finish(game)
    return game
