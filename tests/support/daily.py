"""Plays the daily board."""


def open_daily(player):
    """Return the address of the player's game on today's board, without making a move."""
    return player.submit("/daily")


def begin_daily(player):
    """Open today's board, reveal its marked cell, and return the game's address."""
    game = open_daily(player)
    record = player.load_game(game)
    y, x = divmod(record.start, record.width)
    player.submit(f"{game}/moves", moves=f"reveal:{x},{y}")
    return game


def win_daily(player, clock, seconds=60):
    game = begin_daily(player)
    clock.advance(seconds)
    player.finish_quickly(game)
    return game
