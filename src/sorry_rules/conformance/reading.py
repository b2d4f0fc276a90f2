"""Reading a wrong board: what did the engine do, and which rule forbids it?"""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations, product

from sorry_rules.conformance.marks import SLIDE_ON
from sorry_rules.conformance.misses import forbidding, near_misses
from sorry_rules.conformance.outcome import Outcome, Pawns, pawns_of
from sorry_rules.conformance.trial import Case
from sorry_rules.core.board import HOME, PROGRESS, SAFETY, START, Square
from sorry_rules.core.cards import ELEVEN, SEVEN, SORRY
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.legs import legs_of
from sorry_rules.core.listing import legal_moves
from sorry_rules.core.move import SPLIT, STEP, SWITCH, Move, Step, played_card
from sorry_rules.core.play import apply, is_legal, why_illegal
from sorry_rules.core.state import State

Pawn = tuple[Color, Square]

_OWN_RULE = {SEVEN: "seven-split", ELEVEN: "eleven-switch", SORRY: "sorry-card"}
VAGUE = ("card-distance", "seven-split")  # what almost any change of a board could be read as
_ALWAYS_NEAR = {"must-move", "own-pawns", "leave-start", "home-is-final"}
HOME_PROGRESS = PROGRESS[Color.RED][HOME]


def card_rule(case: Case) -> str:
    return _OWN_RULE.get(case.card, "card-distance")


def changes(before: Pawns, after: Pawns) -> tuple[list[Pawn], list[Pawn]]:
    """The places that lost a pawn, and those that gained one."""
    left: list[Pawn] = []
    came: list[Pawn] = []
    for color, old, new in zip(COLORS, before, after, strict=True):
        if old != new:
            left += ((color, square) for square in (Counter(old) - Counter(new)).elements())
            came += ((color, square) for square in (Counter(new) - Counter(old)).elements())
    return left, came


def wrong_effect(state: State, move: Move, board: Outcome) -> str:
    """The rule that is broken if the legal `move` ends in `board`."""
    lacking, surplus = changes(pawns_of(apply(state, move)), board.pawns)
    legs = legs_of(state, move) or ()
    own_rule = _OWN_RULE.get(played_card(move), "bump")
    if move.kind is SWITCH:
        (_, _, down), mover, *_ = legs
        legs = (mover,)
    for source, _, landing in legs:
        color, target = source.color, landing.target.square
        if (color, landing.end.square) not in lacking:
            continue
        slide = SLIDE_ON.get(target, range(0))
        rests = [square for each, square in surplus if each is color and square is not START]
        unmoved = (color, source.square) in surplus
        if landing.slide and not unmoved and (rests or (color, START) in surplus):
            return "slide"
        if slide and slide[-1] in rests:
            return _unridden_slide(state, target)
        return ""  # the pawn is somewhere else, so this is not the move that was made
    if any(square in SAFETY or square is HOME for _, square in lacking):
        return "safety-protects"
    squares = {square for _, square in lacking + surplus}
    for _, _, landing in legs:  # pawns swept off a slide that was not ridden
        target = landing.target.square
        if not landing.slide and squares.intersection(SLIDE_ON.get(target, ())) - {target}:
            return _unridden_slide(state, target)
    if move.kind is SWITCH and (down.end.color, down.end.square) in lacking + surplus:
        slides = down.end.square in SLIDE_ON and any(s in SLIDE_ON for _, s in surplus)
        return "both-slide" if state.rules.both_slide and slides else "eleven-switch"
    for _, path, landing in legs:
        if landing.target.square in squares:
            return "bump" if move.kind is SPLIT or move.card in (SEVEN, ELEVEN) else own_rule
        if landing.slide:
            return "slide-bump"
        if squares.intersection(path):
            return "jump"
    return "bump"


def _unridden_slide(state: State, target: Square) -> str:
    """The rule by which a pawn that lands on this square of a slide stays there."""
    if target != SLIDE_ON[target][0]:
        return "slide"
    return "slides" if state.rules.slides == "none" else "own-slide"


def suspects(case: Case, board: Outcome) -> list[str]:
    """The rules that could explain a board that no legal move gives, the likeliest first."""
    state, side = case.state, case.state._turn.team
    left, came = changes(pawns_of(state), board.pawns)
    if len(left) != len(came):
        return ["one-per-square", "bump", "slide-bump", card_rule(case)]
    if any(square is HOME for _, square in left):
        own = any(color in side and square is HOME for color, square in left)
        return ["home-is-final"] if own else ["safety-protects", "home-is-final"]
    movers = {color in side for color, square in came if square is not START}
    if movers == {False} and not (case.card is ELEVEN and any(c in side for c, _ in left)):
        return ["own-pawns"]
    if any(color not in side and square in SAFETY for color, square in left):
        return ["safety-protects"]
    readings = sorted(_readings(case, left, came), key=lambda move: not is_legal(state, move))
    found = [rule for move in readings if (rule := _against(state, move, board))]
    found.sort(key=lambda rule: rule in VAGUE)
    if any(color in side and square is START for color, square in came):  # it bumped its own pawn
        only_that = all(square is START for _, square in came)
        found.insert(0 if only_that or not found or found[0] in VAGUE else len(found), "own-square")
    if not board.is_possible(state):
        found += ["own-square", "bump", "one-per-square"]
    found = found or [card_rule(case)]
    if found[0] in VAGUE:  # it may be what the engine makes of a move that is forbidden here
        found += sorted(forbidding(case, near_misses(case)) - _ALWAYS_NEAR)
        places = [PROGRESS[color][square] for color in side for square in state.pawns(color)]
        found += ["exact-home"] * any(HOME_PROGRESS - 6 < place < HOME_PROGRESS for place in places)
    return list(dict.fromkeys(found))


def _readings(case: Case, left: list[Pawn], came: list[Pawn]) -> Iterator[Move]:
    """The moves that take the player's pawns from where they left to where they came."""
    state, side = case.state, case.state._turn.team
    sources = [pawn for pawn in left if pawn[0] in side][:4]
    ends = [pawn for pawn in came if pawn[0] in side and pawn[1] is not START]
    displaced = any(color not in side and square is not START for color, square in came)
    if not ends:  # a pawn that landed on its own colour, or came back to where it stood
        yield from (m for m in legal_moves(state, case.card) if m.steps and _stays(state, m))
        ends = [(c, s) for c in side for s in state.pawns(c) if s not in (START, HOME)][:4]
        arrangements = [[_step(a, b)] for a in sources for b in ends if a[0] is b[0] and a != b]
    else:
        arrangements = [
            [_step(a, b) for a, b in zip(chosen, ends, strict=True)]
            for chosen in permutations(sources, len(ends))
            if len(ends) <= 2 and all(a[0] is b[0] for a, b in zip(chosen, ends, strict=True))
        ]
    for steps in (way for arrangement in arrangements for way in product(*arrangement)):
        if len(steps) == 2 and case.card is ELEVEN:
            yield Move(state.turn, ELEVEN, SWITCH, steps[:1])
        elif len(steps) == 2:
            yield from (Move(state.turn, case.card, SPLIT, way) for way in (steps, steps[::-1]))
        else:
            if case.card is ELEVEN and (displaced or state.occupant(steps[0].target)):
                yield Move(state.turn, ELEVEN, SWITCH, steps)
            if not (displaced and case.card is ELEVEN):
                yield Move(state.turn, case.card, STEP, steps)
            if state.saved(state.turn) and case.card is not SORRY and steps[0].source is START:
                yield Move(state.turn, case.card, STEP, steps, saved=True)


def _stays(state: State, move: Move) -> bool:
    return all(source is landing.end for source, _, landing in legs_of(state, move) or ())


def _step(source: Pawn, end: Pawn) -> list[Step]:
    """The steps that end there: straight, or by way of a slide."""
    color, square = end
    targets = [square]
    if isinstance(square, int):  # a slide may be a square too long or too short
        slides = (SLIDE_ON.get(square + slip) for slip in (0, -1))
        targets += [slide[0] for slide in slides if slide and square >= slide[-1] - 1]
    return [Step(color, source[1], target) for target in dict.fromkeys(targets)]


def _against(state: State, move: Move, board: Outcome) -> str:
    reason = why_illegal(state, move)
    if reason is None:
        return wrong_effect(state, move, board)
    if move.card is SEVEN and reason.rule in VAGUE:
        taken = sum(PROGRESS[s.color][s.target] - PROGRESS[s.color][s.source] for s in move.steps)
        if move.kind is SPLIT and taken < 7 and any(step.target is HOME for step in move.steps):
            return "exact-home"
        return "seven-split"
    return reason.rule
