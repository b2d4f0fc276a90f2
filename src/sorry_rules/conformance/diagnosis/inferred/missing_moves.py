"""Scores theories about why legal moves are missing from an engine's answers (are lost).

A theory says that the engine gets wrong the moves with one trait, or with a pair of traits. The
best theory covers many lost moves and hardly any that the engine got right. The weights were tuned
on the tests' faulty engines, and changing them can change finding ids.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from sorry_rules.conformance.diagnosis.inferred.differences import WRONG_END, Symptom
from sorry_rules.conformance.traits.moves import rule_of
from sorry_rules.core.rules import OPTIONS

Theory: TypeAlias = tuple[str, ...]  # a rule's trait, and perhaps a second that narrows it

_COST_OF_NARROWING = 0.6  # in lost moves: a narrow theory needs support
_STRICTNESS = 3  # the exponent applied to the share of a theory's moves that are lost
_GUESSED = 0.35  # the factor for a trait that was only guessed from a wrong board
_CONTRADICTED = 0.8  # the most that a card's rule loses when wrong boards point elsewhere
_CONFIRMED = 0.1  # the most that another rule gains when they point to it
_SIMPLE, _BY_A_SETTING = 1.25, 1.01  # bonuses for one trait, and for a trait plus a setting
_TIE_BREAK = 1e-4

# If two traits explain the same moves, the one whose rule comes later in this list wins.
_RULES: tuple[str, ...] = (
    *("card-distance", "backward", "leave-start", "eleven-optional", "sorry-card"),
    *("sorry-four", "eleven-switch", "seven-split", "any-start", "keep-sorry", "split-order"),
    *("safety-entry", "exact-home"),
    *("jump", "bump", "slide", "own-slide", "slide-bump", "slides", "safety-protects", "teams"),
    *("null-move", "one-per-square", "game-over", "overshoot", "partner-switch", "both-slide"),
)
_RULES += tuple(name for name in OPTIONS if name not in _RULES)

# Traits that many moves have by chance. They are blamed only on real evidence.
_INCIDENTAL = {
    *("slide/passing", "slide/square-before", "slide/square-after", "slide/further-along"),
    *("slide/last-square", "safety-entry/another-colours", "game-over/one-pawn-left"),
    *("backward/off-entry", "null-move/any"),
}


def _rank(trait: str) -> int:
    rule = rule_of(trait)
    return _RULES.index(rule) if rule in _RULES else -1


def _bit_sets(rows: Sequence[frozenset[str]]) -> dict[str, int]:
    """Maps each trait to an integer with a bit set for each row that has the trait."""
    bits: dict[str, bytearray] = defaultdict(lambda: bytearray(len(rows) // 8 + 1))
    for index, traits in enumerate(rows):
        for trait in traits:
            bits[trait][index // 8] |= 1 << index % 8
    return defaultdict(int, {trait: int.from_bytes(each, "little") for trait, each in bits.items()})


def theories(traits: frozenset[str]) -> Iterator[Theory]:
    for trait in sorted(traits):
        if _rank(trait) >= 0:
            yield (trait,)
            yield from (
                (trait, other)
                for other in sorted(traits)
                if other != trait and not other.endswith(WRONG_END)
            )


class Scales:
    """Scores theories. Sets of symptoms and of right moves are stored as the bits of integers.

    `waiting` is the set of symptoms that no chosen theory has explained yet.
    """

    def __init__(self, symptoms: Sequence[Symptom], right: Sequence[frozenset[str]]) -> None:
        self.lost_with = _bit_sets([symptom.traits for symptom in symptoms])
        self.right_with = _bit_sets(right)
        self.hinted = sum(
            bits for trait, bits in self.lost_with.items() if trait.endswith(WRONG_END)
        )
        self.rulings = sum(1 << index for index, each in enumerate(symptoms) if each.ruling)
        self.waiting = (1 << len(symptoms)) - 1

    def covered(self, theory: Theory) -> int:
        return self.lost_with[theory[0]] & self.lost_with[theory[-1]]

    def share_lost(self, theory: Theory) -> float:
        """Returns the share of a theory's moves that the engine gets wrong."""
        lost, right = self.covered(theory), self.right_with[theory[0]] & self.right_with[theory[-1]]
        return lost.bit_count() / (lost.bit_count() + right.bit_count())

    def weigh(self, theory: Theory) -> float:
        first, last = theory[0], theory[-1]
        fresh = self.covered(theory) & self.waiting & ~self.rulings  # a ruling proves no fault
        weight = fresh.bit_count() - (_COST_OF_NARROWING if len(theory) > 1 else 0)
        weight *= self.share_lost(theory) ** _STRICTNESS
        weight *= self._support_of_the_boards(first, fresh)
        if len(theory) == 1:
            weight *= _SIMPLE
        elif not rule_of(last):
            weight *= _BY_A_SETTING
        return weight * (1 + _TIE_BREAK * (-1 if first in _INCIDENTAL else _rank(first)))

    def _support_of_the_boards(self, trait: str, fresh: int) -> float:
        """Returns a factor for how well the boards that replaced the lost moves support `trait`."""
        if trait.endswith(WRONG_END):
            return _GUESSED
        agreeing = self.lost_with[f"{rule_of(trait)}/{WRONG_END}"]
        if _rank(trait) >= _RULES.index("safety-entry"):
            return 1 + _CONFIRMED * (fresh & agreeing).bit_count() / fresh.bit_count()
        # A card's own rule is to blame only if the boards show no wrong bump or slide.
        otherwise = fresh & self.hinted & ~agreeing
        return 1 - _CONTRADICTED * (otherwise.bit_count() / fresh.bit_count()) ** 2
