"""Seeded randomness that is the same on every platform and in every release.

Draw number n, counting from 0, takes the card at index `sha256("{seed} card {n}") mod size` in the
sorted pile. This is equivalent to a fair shuffle, performed one card at a time. SHA-256 cannot be
inverted, so if the seed is too long to guess, the cards seen so far reveal nothing about the seed
or the cards to come.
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
    """Returns the validated `seed`, or 128 random bits from the operating system for None."""
    return secrets.randbits(128) if seed is None else read_given_seed(seed)


def read_given_seed(seed: int) -> int:
    """Returns the validated `seed`. None is rejected, for runs that must be repeatable."""
    seed = read_number(seed, "seed")
    if abs(seed) >= 10**MAX_SEED_DIGITS:
        raise SorryError(f"a seed has at most {MAX_SEED_DIGITS} digits")
    return seed


def derive(seed: int, purpose: str, number: int = 0) -> int:
    """Returns a 256-bit hash of the three arguments, from which `seed` cannot be recovered."""
    return int.from_bytes(sha256(f"{seed} {purpose} {number}".encode()).digest())


def first_player(seed: int, players: tuple[Color, ...]) -> Color:
    return players[derive(seed, "first") % len(players)]


@attrs.frozen(repr=False)
class Shuffler:
    """Picks each card of a game: first the cards of `stack`, then cards derived from `seed`."""

    seed: int
    stack: tuple[Card, ...]

    def choose(self, pile: tuple[Card, ...], number: int) -> Card:
        if number < len(self.stack):
            return self.stack[number]
        return pile[derive(self.seed, "card", number) % len(pile)]
