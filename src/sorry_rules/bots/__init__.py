"""Computer players."""

from sorry_rules.bots.players import NAMES, Bot, make_bot

__all__ = ["NAMES", "Bot", "make_bot"]
