"""Describes how far the solver's pawns are from Home, or from a pawn that they could bump."""

from collections.abc import Collection, Sequence

from sorry_rules.core.board import HOME, STANDARD, START, TRACK, Square
from sorry_rules.core.cards import Card
from sorry_rules.core.messages import join_words
from sorry_rules.core.state import powers_in
from sorry_rules.puzzles.explaining.scene import Scene, a_card, card_list
from sorry_rules.puzzles.search import LONGEST_COUNT, steps_to_home

_NO_REST = "no other pawn can take the rest of the {card}"


def _distances(scene: Scene, only: Collection[Square] = ()) -> list[tuple[int, str]]:
    """Returns the steps to Home and the name of each of the solver's pawns, the nearest first.

    Pawns in Start or Home are left out. If `only` is given, so are pawns on any other square.
    """
    return sorted(
        (steps_to_home(color, square), scene.name(color, square))
        for color in scene.side
        for square in scene.state.pawns(color)
        if square not in (START, HOME) and (square in only or not only)
    )


def needs(scene: Scene, *, all_pawns: bool, only: Collection[Square] = ()) -> str:
    """Returns a clause such as "you need exactly 3", for bringing all pawns Home or any one.

    If `all_pawns` is false, `only` can limit the pawns mentioned to those on the given squares.
    """
    pawns = _distances(scene)
    is_in_start = any(START in scene.state.pawns(color) for color in scene.side)
    if not pawns or (all_pawns and is_in_start):
        return "you have to begin again from Start" if all_pawns else "you have no pawn on its way"
    exactly = "at least" if scene.state.rules.overshoot else "exactly"
    if len(pawns) == 1:
        return f"you need {exactly} {pawns[0][0]}"
    if not all_pawns:
        near = [pawn for pawn in _distances(scene, only) if pawn[0] <= LONGEST_COUNT]
        pawns = near or pawns[:1]
    counts = (f"{steps} with {name}" for steps, name in pawns)
    return f"you need {exactly} {join_words(counts, 'and' if all_pawns else 'or')}"


def next_cards(cards: Sequence[Card]) -> str:
    return f"your next {'card is' if len(cards) == 1 else 'cards are'} {card_list(cards)}"


def no_rest(scene: Scene, card: Card) -> str:
    """Returns why a split brings no pawn Home although a part would get there, or else ""."""
    powers = powers_in(scene.state, card)
    is_nearer = powers.split and any(n < powers.forward[0] for n, _ in _distances(scene))
    return f", but {_NO_REST.format(card=card)}" if is_nearer else ""


def nearest_target(scene: Scene, card: Card) -> str:
    """Returns why `card` bumps nothing, by naming the opposing pawn that it misses by the least."""
    state, powers = scene.state, powers_in(scene.state, card)
    targets = {s: scene.name(c, s) for c in scene.rivals for s in state.pawns(c) if s in TRACK}
    if not targets:
        return "no opposing pawn is on the track"
    if powers.sorry:
        return "you have no pawn in Start to play it with"
    gaps, behind = [], max((4, *powers.back)) + 4
    for color in scene.side:
        for square in set(state.pawns(color)) - {START, HOME}:
            ways = {1: STANDARD.ahead(color, square), -1: STANDARD.behind(color, square, behind)}
            for count in powers.counts:
                for steps, target in enumerate(ways[1 if count > 0 else -1], 1):
                    if target in targets and steps != abs(count):
                        side = "ahead of" if count > 0 else "behind"
                        words = f"{targets[target]} is {steps} {side} {scene.name(color, square)}"
                        if powers.split and 0 < steps < count:
                            words += f", and {_NO_REST.format(card=card)}"
                        gaps.append((abs(steps - abs(count)), words))
    nearest = [words for miss, words in sorted(gaps) if miss <= LONGEST_COUNT]
    told = nearest[0] if nearest else f"no opposing pawn is within reach of {a_card(card)}"
    return f"{told}, and a switch alone bumps nobody" if powers.switch else told
