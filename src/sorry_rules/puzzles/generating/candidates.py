"""The jobs of the generator: playing games, and looking for puzzles in their positions."""

import random
from collections.abc import Iterator
from itertools import islice

import attrs

from sorry_rules.bots.greedy import greediest
from sorry_rules.core.board import HOME
from sorry_rules.core.cards import CARDS, Card
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.play import apply, outcomes
from sorry_rules.core.state import State, side_to_move
from sorry_rules.game.deck import Deck
from sorry_rules.game.shuffler import derive
from sorry_rules.puzzles.generating.criteria import Criteria
from sorry_rules.puzzles.grading import is_trap
from sorry_rules.puzzles.kinds.best import LEAST_LEAD, best_puzzle, round_of
from sorry_rules.puzzles.kinds.moves import moves_puzzle
from sorry_rules.puzzles.kinds.win import win_puzzle
from sorry_rules.puzzles.puzzle import Puzzle
from sorry_rules.puzzles.search import MAX_CARDS, ChanceSearch, refuse_unsearchable

_GAMES_A_JOB = 6
_LONGEST_GAME = 2000
_CARELESSNESS = 0.2  # the share of moves that are not greedy, so that games vary
_TRIES = {"moves": 32, "win": 200, "best": 60}  # positions and cards to look at, in one game
_MOST_SOLVED = 8  # of those, for the kinds in which most hold a puzzle
_TRIES_IN_A_GIVEN_POSITION = 1500
_MOST_WITH_ANY_SPLIT = 40  # moves to list, where a 7 can have thousands


@attrs.frozen
class Given:
    """A user's position, with its cards and its horizon if it has them."""

    state: State
    cards: tuple[Card, ...] = ()
    horizon: int | None = None


@attrs.frozen
class Batch:
    """A job's puzzles, and how many more it found that the filters turned away."""

    puzzles: list[Puzzle]
    filtered: int


def from_games(criteria: Criteria, opening: State, job: int) -> Batch:
    rng = random.Random(derive(criteria.seed, "puzzles", job))
    puzzles, filtered = [], 0
    for _ in range(_GAMES_A_JOB):
        game = list(_play(rng, opening.replace(turn=rng.choice(opening.players))))
        found = list(_in_game(criteria, rng, game))
        admitted = list(filter(criteria.admits, found))
        filtered += len(found) - len(admitted)
        if criteria.kind == "moves":
            puzzles += admitted
        else:  # the puzzles of one ending are alike, so take one for each first card at most
            for card in CARDS:
                puzzles += _best_of([puzzle for puzzle in admitted if puzzle.cards[0] is card])
    return Batch(puzzles, filtered)


def from_position(criteria: Criteria, given: Given) -> Batch:
    """The best puzzle in a user's position, with the cards given, or any that serve."""
    state, cards = given.state, given.cards
    rng = random.Random(derive(criteria.seed, str(state)))
    found: list[Puzzle | None] = []
    if criteria.kind != "moves":
        refuse_unsearchable(state.rules)
    if state.is_over:
        return Batch([], 0)
    if criteria.kind == "moves":
        found = [moves_puzzle(state, card) for card in cards[:1] or CARDS]
    elif criteria.kind == "best":
        horizon = criteria.horizon or given.horizon or round_of(state)
        found = [best_puzzle(state, card, horizon) for card in cards[:1] or CARDS]
    elif len(cards) > 1:
        found = [win_puzzle(state, cards)]
    elif _may_win(state, criteria.depth):
        firsts = _cards_with_a_choice(state, cards or CARDS)
        tries = range(_TRIES_IN_A_GIVEN_POSITION if firsts else 0)
        found = [_try_win(rng, state, rng.choice(firsts), criteria.depth) for _ in tries]
    puzzles = [puzzle for puzzle in found if puzzle]
    admitted = list(filter(criteria.admits, puzzles))
    return Batch(_best_of(admitted), len(puzzles) - len(admitted))


def _best_of(puzzles: list[Puzzle]) -> list[Puzzle]:
    """The first of the hardest, with a trap before all."""
    ranked = sorted(puzzles, key=lambda p: ("trap" not in p.themes, -p.difficulty, -len(p.themes)))
    return ranked[:1]


def _play(rng: random.Random, state: State) -> Iterator[State]:
    deck = Deck.full(state.rules)
    for _ in range(_LONGEST_GAME):
        yield state
        card = rng.choice(deck.ready().pile)
        moves = legal_moves(state, card)
        is_careful = len(moves) > 1 and rng.random() > _CARELESSNESS
        move = rng.choice(greediest(state, moves) if is_careful else moves)
        state, deck = apply(state, move), deck.take(card).after(move)
        if state.is_over:
            return


def _in_game(criteria: Criteria, rng: random.Random, game: list[State]) -> Iterator[Puzzle]:
    if criteria.kind != "moves":
        turns = criteria.depth if criteria.kind == "win" else 2
        game = [state for state in dict.fromkeys(game) if _may_win(state, turns)]
    if not game:
        return iter(())
    starts = _starts(rng, game, _TRIES[criteria.kind])
    found: Iterator[Puzzle | None]
    if criteria.kind == "moves":
        short = (start for start in starts if _is_short_enough(*start))
        found = (moves_puzzle(*start) for start in islice(short, _MOST_SOLVED))
    elif criteria.kind == "win":
        found = (_try_win(rng, *start, criteria.depth) for start in starts)
    else:
        horizon = criteria.horizon or round_of(game[0])
        # A far horizon is slow to search, so there the sieve lets few but traps through.
        most, share = (_MOST_SOLVED, 1.0) if horizon <= 2 else (1, 0.1)
        promising = (s for s in dict.fromkeys(starts) if _promises(*s, rng.random() < share))
        found = (best_puzzle(*start, horizon) for start in islice(promising, most))
    return filter(None, found)


def _is_short_enough(state: State, card: Card) -> bool:
    return not state.rules.any_split or len(legal_moves(state, card)) <= _MOST_WITH_ANY_SPLIT


def _starts(rng: random.Random, game: list[State], count: int) -> Iterator[tuple[State, Card]]:
    """Positions of a game, each with a card that leaves a choice."""
    choices: dict[State, list[Card]] = {}
    for state in rng.choices(game, k=count):
        if state not in choices:
            choices[state] = _cards_with_a_choice(state, CARDS)
        if choices[state]:
            yield state, rng.choice(choices[state])


def _cards_with_a_choice(state: State, cards: tuple[Card, ...]) -> list[Card]:
    """Those of `cards` with several moves, each the more often the more moves it has."""
    return [card for card in cards for _ in range(min(len(legal_moves(state, card)) - 1, 5))]


def _may_win(state: State, turns: int) -> bool:
    """Whether few enough pawns are out. A split may take two Home, but rarely does twice."""
    side = side_to_move(state)
    return sum(square is not HOME for color in side for square in state.pawns(color)) <= turns + 1


def _try_win(rng: random.Random, state: State, first: Card, depth: int) -> Puzzle | None:
    """Play on at random until the solver's last move, and look for a card that then wins."""
    if depth == 1:
        return win_puzzle(state, [first])
    side, deck = side_to_move(state), Deck.full(state.rules).pile
    now, cards, own_moves = state, [first], 0
    while True:
        own_moves += now.turn in side
        now = apply(now, rng.choice(legal_moves(now, cards[-1])))
        if now.is_over or len(cards) == MAX_CARDS:
            return None
        if now.turn in side and own_moves == depth - 1:
            break
        cards.append(rng.choice(deck))
    if not _may_win(now, 1):
        return None
    winning = [card for card in CARDS if any(after.is_over for after in outcomes(now, card))]
    puzzle = win_puzzle(state, [*cards, rng.choice(winning)]) if winning else None
    return puzzle if puzzle and sum(m.player in side for m in puzzle.solution) == depth else None


def _promises(state: State, card: Card, even_if_obvious: bool) -> bool:
    """Whether an outcome could win next if the opponents stood still: a sieve for `best`."""
    search = ChanceSearch(state)
    chances = {
        move: search.chance(apply(state, move).replace(turn=state.turn), 1)
        for move in legal_moves(state, card)
    }
    best = max(chances, key=chances.__getitem__)
    # Where many moves could, the search is slow and seldom finds one that leads.
    is_promising = LEAST_LEAD <= chances[best] < 1 and sum(map(bool, chances.values())) <= 3
    return is_promising and (even_if_obvious or is_trap(state, best))
