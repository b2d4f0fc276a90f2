"""Says how far the solver's pawns are from Home, or from a pawn that they could bump.

Each clause states a fact about the board of one scene. Whether the cards can cover a distance is
for a search to decide, since slides, switches and blocked squares all bear on it.
"""

from collections.abc import Collection

from sorry_rules.core.board import HOME, STANDARD, START, TRACK, Square
from sorry_rules.core.cards import Card
from sorry_rules.core.messages import counted, join_words
from sorry_rules.core.state import powers_in
from sorry_rules.puzzles.explaining.scene import Scene
from sorry_rules.puzzles.search import LONGEST_COUNT, steps_to_home


def from_home(scene: Scene, *, all_pawns: bool, only: Collection[Square] = ()) -> str:
    """Returns a clause such as "A is 3 steps from Home, and B is 9".

    Unless `all_pawns` is set, it names only the pawns within a card's reach of Home, or else the
    nearest. `only` limits it to the pawns on those squares.
    """
    pawns = sorted(
        (square is START, steps_to_home(color, square), scene.name(color, square))
        for color in scene.side
        for square in set(scene.state.pawns(color)) - {HOME}
        if square in only or not only
    )
    if all_pawns and pawns[-1][0]:
        return "you have a pawn in Start"
    if pawns[0][0]:
        return "you have no pawn on its way Home"
    (_, nearest, name), *others = pawns
    told = [f"{name} is {counted(nearest, 'step')} from Home"]
    told += (f"{name} is {n}" for _, n, name in others if all_pawns or n <= LONGEST_COUNT)
    return join_words(told)


def cannot_get_home(scene: Scene, card: Card) -> str:
    """Returns why `card` brings no pawn Home, which it is known not to."""
    told, powers = from_home(scene, all_pawns=False), powers_in(scene.state, card)
    steps = (steps_to_home(c, square) for c in scene.side for square in scene.state.pawns(c))
    is_a_part = powers.split and any(0 < each < powers.forward[0] for each in steps)
    return f"{told}, but no other pawn can use the rest of the {card}" if is_a_part else told


def cannot_bump(scene: Scene, card: Card) -> str:
    """Returns why `card` bumps nothing, which it is known not to, or "" if no one fact says so.

    For a number card, that is the opposing pawn that it misses by the least.
    """
    state, powers = scene.state, powers_in(scene.state, card)
    targets = {s: scene.name(c, s) for c in scene.rivals for s in state.pawns(c) if s in TRACK}
    if not targets:
        return "no opposing pawn is on the track"
    if powers.sorry:
        has_one = any(START in state.pawns(color) for color in scene.side)
        return "" if has_one else "you have no pawn in Start"
    gaps = []
    for color in scene.side:
        for square in set(state.pawns(color)) - {START, HOME}:
            for count in powers.counts:
                way, side = STANDARD.ahead(color, square)[: count + LONGEST_COUNT], "ahead of"
                if count < 0:
                    way, side = STANDARD.behind(color, square, 4 - count), "behind"
                for steps, target in enumerate(way, 1):
                    if target in targets and steps != abs(count):
                        words = f"{targets[target]} is {steps} {side} {scene.name(color, square)}"
                        if powers.split and steps < count and not state.rules.own_blocks_slide:
                            words += f", but no other pawn can use the rest of the {card}"
                        gaps.append((abs(steps - abs(count)), words))
    told = [words for _, words in sorted(gaps)[:1]]
    return ", and ".join(told + ["a switch alone bumps nobody"] * powers.switch)
