"""Computer players, hints and reviews. All of it is pure Python."""

from sorry_rules.bots.matches import arena
from sorry_rules.bots.network import win_chances
from sorry_rules.bots.players import BOT_NAMES, Bot, make_bot
from sorry_rules.bots.ranking import RankedMove, rank_moves
from sorry_rules.bots.reviewing import ReviewedMove, review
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
