"""Computer players, move hints and game reviews, all in pure Python.

`players.py` defines the `Bot` protocol and the built-in bots, and `matches.py` plays bots against
each other. The `greedy` bot uses `greedy.py`. The `learned` bot uses the evaluator, a small neural
network in `network.py` that estimates each side's chance to win. `ranking.py` uses the evaluator to
rank moves and to review a game.
"""

from sorry_rules.bots.matches import arena
from sorry_rules.bots.network import win_chances
from sorry_rules.bots.players import BOT_NAMES, Bot, make_bot
from sorry_rules.bots.ranking import RankedMove, ReviewedMove, rank_moves, review
from sorry_rules.win_rate import Share

__all__ = [
    "BOT_NAMES",
    "Bot",
    "RankedMove",
    "ReviewedMove",
    "Share",
    "arena",
    "make_bot",
    "rank_moves",
    "review",
    "win_chances",
]
