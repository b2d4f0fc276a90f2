"""Chance from a seed, the same on every platform and in every release.

Draw number n, from 0, takes the card at `sha256("{seed} card {n}") mod size` in the sorted pile.
That is a fair shuffle, dealt as it is needed. SHA-256 cannot be run backward, so the cards seen
tell nothing of a seed that is too long to guess, nor of the cards to come.
"""

import secrets
from hashlib import sha256

import attrs

from sorry_rules.core.arguments import read_number
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import Color
from sorry_rules.core.errors import SorryError

MAX_SEED_DIGITS = 100


def read_seed(seed: int | None) -> int:
    """`seed`, or 128 bits from the operating system."""
    return secrets.randbits(128) if seed is None else read_given_seed(seed)


def read_given_seed(seed: int) -> int:
    """`seed`, where a run that made up its own could not be repeated."""
    seed = read_number(seed, "seed")
    if abs(seed) >= 10**MAX_SEED_DIGITS:
        raise SorryError(f"a seed has at most {MAX_SEED_DIGITS} digits")
    return seed


def derive(seed: int, purpose: str, number: int = 0) -> int:
    """A 256-bit number that depends on all three arguments, and tells nothing of `seed`."""
    return int.from_bytes(sha256(f"{seed} {purpose} {number}".encode()).digest())


def first_player(seed: int, players: tuple[Color, ...]) -> Color:
    return players[derive(seed, "first") % len(players)]


@attrs.frozen(repr=False)
class Shuffler:
    """Names each card of a game: those of `stack`, and then the seed's."""

    seed: int
    stack: tuple[Card, ...]

    def choose(self, pile: tuple[Card, ...], number: int) -> Card:
        if number < len(self.stack):
            return self.stack[number]
        return pile[derive(self.seed, "card", number) % len(pile)]
