"""Finds cards that turn a position into a `win` or `goal` puzzle, and proves and grades it."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from sorry_rules.core.cards import SORRY, Card, card_name
from sorry_rules.core.move import Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.rules import card_powers
from sorry_rules.core.state import State, saved_cards, side_to_move
from sorry_rules.game.deck import Deck
from sorry_rules.puzzles.criteria import Criteria
from sorry_rules.puzzles.forcing import Aim, Finish, ForcedSearch, owners, rival_teams
from sorry_rules.puzzles.grading import choice_difficulty, gain, is_trap, themes_of
from sorry_rules.puzzles.kinds.answers import alike_moves
from sorry_rules.puzzles.kinds.kind import NoPuzzleError
from sorry_rules.puzzles.kinds.sampling import may_win
from sorry_rules.puzzles.puzzle import Puzzle
from sorry_rules.puzzles.search import LONGEST_COUNT, MAX_CARDS, SearchTooLargeError, steps_left

_SIEVE_BUDGET = 1_000
_LONG_MOVE = 16  # a 12 and a slide


def fits(state: State, aim: Aim, depth: int) -> bool:
    """A quick filter: tests whether the solver, or for `stop` an opponent, is near enough Home."""
    reach = _LONG_MOVE * depth
    if aim == "win":
        return may_win(state, depth)
    if aim == "home":
        return any(steps <= reach for steps in steps_left(state, side_to_move(state)))
    lefts = (steps_left(state, rival) for rival in rival_teams(state))
    return aim == "bump" or any(len(left) <= 2 and sum(left) <= reach for left in lefts)


def card_runs(
    criteria: Criteria, rng: random.Random, state: State, first: Card, aim: Aim
) -> Iterator[tuple[Card, ...]]:
    """Yields sequences of cards that begin with `first` and might let the solver force the aim."""
    if not (cards := _random_run(rng, state, first, criteria.depth, aim)):
        return
    side = side_to_move(state)
    replies = [at for at, owner in enumerate(owners(state, cards)) if owner not in side]
    try:
        is_open = aim != "stop" and replies and len(_passive_successes(state, cards, aim)) > 1
    except SearchTooLargeError:
        return
    others = [card for card, powers in card_powers(state.rules).items() if not powers.again]
    if is_open and cards[replies[0]] in others:
        # Several first moves succeed if the opponents only pass. Try other cards for the first
        # reply, since one of them may refute all those moves but one.
        at, tried = replies[0], rng.sample(others, min(5, len(others)))
        yield from ((*cards[:at], card, *cards[at + 1 :]) for card in tried)
    elif aim == "stop" or "defence" not in criteria.themes:
        yield cards


def _random_run(
    rng: random.Random, state: State, first: Card, depth: int, aim: Aim
) -> tuple[Card, ...]:
    """Returns the cards of a random continuation, or () if the attempt fails.

    The last card reaches the aim or, for `stop`, lets an opponent win.
    """
    if depth == 1 and aim != "stop":
        return (first,)
    side, deck = side_to_move(state), Deck.full(state.rules).pile
    finishes, now, cards, own_moves = Finish(state, aim), state, [first], 0
    while len(cards) < MAX_CARDS:
        own_moves += now.turn in side
        before, now = now, apply(now, rng.choice(legal_moves(now, cards[-1])))
        if now.is_over or finishes(before, now) or own_moves > depth:
            break
        if own_moves == depth - (aim != "stop") and (now.turn in side) == (aim != "stop"):
            last = _last_card(rng, now, "win" if aim == "stop" else aim)
            if last or aim != "stop":
                return (*cards, last) if last else ()
        cards.append(rng.choice(deck))
    return ()


def _last_card(rng: random.Random, state: State, aim: Aim) -> Card | None:
    """Returns a random card with which the player to move reaches the aim at once, or None."""
    if aim != "bump":
        are_near = [steps <= LONGEST_COUNT for steps in steps_left(state, side_to_move(state))]
        if not (all(are_near) if aim == "win" else any(are_near)):
            return None
    finishes = Finish(state, aim)
    for card in rng.sample(state.rules.cards, len(state.rules.cards)):
        if any(finishes(state, apply(state, move)) for move in legal_moves(state, card)):
            return card
    return None


def _passive_successes(
    state: State, cards: Sequence[Card], aim: Aim, budget: int = _SIEVE_BUDGET
) -> set[State]:
    """Returns the positions after the first moves that succeed if the opponents only pass."""
    search = ForcedSearch(state, cards, aim, budget, opponents_pass=True)
    return {apply(state, m) for m in legal_moves(state, cards[0]) if search.keeps(state, m, 0)}


def proven(state: State, cards: Sequence[Card], aim: Aim, budget: int) -> Puzzle:
    """Returns the puzzle of forcing the aim with `cards`, or raises `NoPuzzleError`."""
    whole, shorter = (ForcedSearch(state, some, aim, budget) for some in (cards, cards[:-1]))
    _check_first_move(whole, state)
    if aim != "stop" and shorter.holds(state, 0):
        raise NoPuzzleError(f"{_name(aim)} does not need the last card")
    line = (
        _only_line(state, 0, whole, shorter)
        if aim == "win"
        else _longest_line(state, whole, shorter)
    )
    if not line:
        raise NoPuzzleError("after the first move, there is more than one way to win")
    return _graded(whole, line, budget)


def _name(aim: Aim) -> str:
    return "the win" if aim == "win" else f"the goal {aim}"


def _check_first_move(search: ForcedSearch, state: State) -> None:
    """Raises `NoPuzzleError` unless exactly one of several first moves forces the aim."""
    cards = search.cards
    if lacking := Deck.full(state.rules).lacks([*cards, *(SORRY for _ in saved_cards(state))]):
        raise NoPuzzleError(f"the deck does not hold {card_name(lacking)} so many times")
    if len(groups := alike_moves(state, cards[0])) < 2:
        raise NoPuzzleError("the first card leaves no choice")
    right = list(islice((move for move, *_ in groups if search.keeps(state, move, 0)), 2))
    if len(right) != 1:
        how_many = "more than one" if right else "no"
        raise NoPuzzleError(f"{how_many} first move forces {_name(search.aim)}")


def _only_line(
    state: State, played: int, whole: ForcedSearch, shorter: ForcedSearch
) -> list[tuple[State, Move]] | None:
    """Returns a line that needs every remaining card, with one winning move at each solver's turn.

    Returns None if there is no such line. `whole` is the search with all the cards, and `shorter`
    is the search without the last one.
    """
    if state.is_over:
        return [] if played == len(whole.cards) else None
    if shorter.holds(state, played):
        return None
    ways = [move for move, *_ in alike_moves(state, whole.cards[played])]
    if state.turn in whole.side:
        ways = [move for move in ways if whole.keeps(state, move, played)]
        if len(ways) > 1:
            return None
    for move in ways:
        if (rest := _only_line(apply(state, move), played + 1, whole, shorter)) is not None:
            return [(state, move), *rest]
    return None


def _longest_line(
    state: State, whole: ForcedSearch, shorter: ForcedSearch
) -> list[tuple[State, Move]]:
    """Returns a line in which the solver forces the aim and the opponents delay it the longest.

    `whole` is the search with all the cards, and `shorter` is the search without the last one.
    """
    line = []
    for played, card in enumerate(whole.cards):
        moves = legal_moves(state, card)
        if state.turn in whole.side:
            moves = tuple(move for move in moves if whole.keeps(state, move, played))
        elif whole.aim != "stop":
            moves = tuple(move for move in moves if not shorter.keeps(state, move, played))
        line.append((state, max(moves, key=partial(gain, state))))
        state = apply(*line[-1])
        if state.is_over:
            break
    return line


def _graded(search: ForcedSearch, line: list[tuple[State, Move]], budget: int) -> Puzzle:
    """Returns the puzzle whose main line is `line`, with its themes and difficulty."""
    (state, first), aim = line[0], search.aim
    own, choices = [], 1.0
    for played, (before, move) in enumerate(line):
        if move.player in search.side:
            own.append((before, move))
            ways = [each for each, *_ in alike_moves(before, move.card)]
            choices *= len(ways) / sum(search.keeps(before, each, played) for each in ways)
    trap = is_trap(state, first)
    defence = bool(_passive_successes(state, search.cards, aim, budget) - {apply(state, first)})
    extras = trap + (defence and aim != "stop") + len(own) - 2
    return Puzzle(
        kind="win" if aim == "win" else "goal",
        state=state,
        cards=tuple(search.cards),
        solution=tuple(move for _, move in line),
        themes=themes_of(own, trap=trap, defence=defence),
        difficulty=choice_difficulty(choices, extras),
        goal=None if aim == "win" else aim,
    )


def depth_of(puzzle: Puzzle) -> int:
    """Returns the number of moves that the solver's side makes in the main line."""
    return sum(move.player in side_to_move(puzzle.state) for move in puzzle.solution)
