"""A puzzle as a value, and its JSON form."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from hashlib import sha256
from typing import Any, Literal, TypeAlias

import attrs

from sorry_rules.core.arguments import read_name
from sorry_rules.core.board import CORNER, shifted
from sorry_rules.core.cards import Card, read_card
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.errors import NotationError, located
from sorry_rules.core.messages import quote
from sorry_rules.core.move import Move
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.play import apply
from sorry_rules.core.state import State, saved_cards
from sorry_rules.core.value import ReadOnlyDict
from sorry_rules.notation.fields import as_int, as_list, as_object, as_string, as_word, check_format
from sorry_rules.notation.files import PathLike
from sorry_rules.notation.jsonl import json_lines
from sorry_rules.notation.text import parse_move, parse_state
from sorry_rules.puzzles.search import MAX_CARDS, read_horizon

Kind: TypeAlias = Literal["moves", "win", "best"]

KINDS: tuple[Kind, ...] = ("moves", "win", "best")
FORMAT = 1


def read_kind(kind: str) -> Kind:
    return read_name(kind, "kind", "puzzle kind", KINDS)


def _read_only(chances: Mapping[Move, Fraction]) -> Mapping[Move, Fraction]:
    return ReadOnlyDict(chances)


@attrs.frozen(kw_only=True)
class Puzzle:
    """A question about a position, with its answer.

    `solution` is every legal move for the kind `moves`, the main line with a move for each card
    for `win`, and one best move for `best`. Only `best` has a `horizon` and `chances`.
    """

    kind: Kind
    state: State
    cards: tuple[Card, ...]
    solution: tuple[Move, ...]
    themes: tuple[str, ...]
    difficulty: int
    horizon: int | None = None
    chances: Mapping[Move, Fraction] = attrs.field(factory=dict, converter=_read_only, hash=False)

    @property
    def id(self) -> str:
        """A name for the question, which is the same from whichever side the board is seen."""
        question = f"{_as_red(self.state)} {' '.join(self.cards)} {self.horizon}"
        return f"{self.kind}-{sha256(question.encode()).hexdigest()[:12]}"

    def to_json(self) -> dict[str, Any]:
        """The puzzle as plain data, in notation."""
        data = {
            "id": self.id,
            "kind": self.kind,
            "state": str(self.state),
            "cards": list(map(str, self.cards)),
            "solution": list(map(str, self.solution)),
            "themes": list(self.themes),
            "difficulty": self.difficulty,
        }
        if self.kind != "best":
            return data
        chances = {str(move): str(chance) for move, chance in self.chances.items()}
        return data | {"horizon": self.horizon, "chances": chances}

    @staticmethod
    def from_json(data: Mapping[str, object]) -> "Puzzle":
        """Read a puzzle. Its moves must be legal, but it is not solved again."""
        check_format(as_object(data, "a puzzle").get("format", FORMAT), FORMAT, "the puzzle")
        fields = as_object(data, "a puzzle", ["kind", "state", "cards", "solution", "difficulty"])
        kind = read_kind(as_string(fields["kind"], "kind"))
        state = now = parse_state(as_string(fields["state"], "state"))
        cards = tuple(read_card(as_word(c, "a card")) for c in as_list(fields["cards"], "cards"))
        solution = []
        for text in as_list(fields["solution"], "solution"):
            solution.append(parse_move(now, as_string(text, "a move")))
            after = apply(now, solution[-1])
            now = after if kind == "win" else now
        played = [move.card for move in solution]
        if cards != (tuple(played) if kind == "win" else tuple(set(played))) or not solution:
            raise NotationError("the puzzle's solution does not play its cards")
        if len(cards) > (MAX_CARDS if kind == "win" else 1):
            raise NotationError("the puzzle has too many cards")
        is_best = kind == "best"
        return Puzzle(
            kind=kind,
            state=state,
            cards=cards,
            solution=tuple(solution),
            themes=tuple(
                as_string(t, "a theme") for t in as_list(fields.get("themes", []), "themes")
            ),
            difficulty=as_int(fields["difficulty"], "difficulty"),
            horizon=read_horizon(as_int(fields.get("horizon"), "horizon")) if is_best else None,
            chances=_chances(state, cards[0], fields.get("chances")) if is_best else {},
        )


def placed_solution(puzzle: Puzzle) -> Iterator[tuple[State, Move]]:
    """Each move of the solution, with the position in which it is made."""
    state = puzzle.state
    for move in puzzle.solution:
        yield state, move
        state = apply(state, move) if puzzle.kind == "win" else state


def _chances(state: State, card: Card, data: object) -> dict[Move, Fraction]:
    listed = legal_moves(state, card)
    given = as_object(data, "chances", list(map(str, listed)))
    texts = {move: as_string(given[str(move)], "a chance") for move in listed}
    for text in texts.values():
        if not re.fullmatch(r"[0-9]{1,12}(/[1-9][0-9]{0,11})?", text):
            raise NotationError(f"the chance {quote(text)} is not a fraction, such as '13/45'")
    return {move: Fraction(text) for move, text in texts.items()}


def load_puzzles(path: PathLike) -> list[Puzzle]:
    """The puzzles of a JSON Lines file."""
    puzzles = []
    for number, data in json_lines(path):
        with located(f"line {number}: "):
            puzzles.append(Puzzle.from_json(data))
    return puzzles


def _as_red(state: State) -> State:
    """The position with the board turned until the player to move is red."""
    quarters, shift = COLORS.index(state.turn), CORNER[state.turn]

    def seat(color: Color) -> Color:
        return COLORS[COLORS.index(color) - quarters]

    pawns = {seat(c): [shifted(square, -shift) for square in state.pawns(c)] for c in state.players}
    saved = map(seat, saved_cards(state))
    return State.from_pawns(pawns, turn=Color.RED, rules=state.rules, saved=saved)
