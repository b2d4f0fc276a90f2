"""The `Puzzle` class, and reading and writing it as JSON."""

import re
from collections.abc import Mapping
from fractions import Fraction
from hashlib import sha256
from typing import Any, Literal, TypeAlias, get_args

import attrs

from sorry_rules.core.arguments import read_name
from sorry_rules.core.board import CORNER, shifted
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.errors import NotationError, located, wrong_type
from sorry_rules.core.messages import quote
from sorry_rules.core.move import Move, Step
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply, why_illegal
from sorry_rules.core.state import State, card_in, saved_cards
from sorry_rules.core.value import ReadOnlyDict
from sorry_rules.notation.fields import as_int, as_list, as_object, as_string, as_word, check_format
from sorry_rules.notation.files import PathLike
from sorry_rules.notation.jsonl import json_objects
from sorry_rules.notation.text import parse_move, parse_state
from sorry_rules.puzzles.forcing import AT_ONCE, Goal, read_goal
from sorry_rules.puzzles.search import MAX_CARDS, read_horizon

Kind: TypeAlias = Literal["moves", "win", "best", "goal", "cards", "legal"]

KINDS: tuple[Kind, ...] = get_args(Kind)
LABELS = ("chapter", "title", "note")  # optional text by the author, which a book prints
LINE_KINDS = ("win", "goal")  # the kinds whose solution's moves are played in sequence
FORMAT = 2


def read_kind(kind: str) -> Kind:
    return read_name(kind, "kind", "puzzle kind", KINDS)


def _read_only(chances: Mapping[Move, Fraction]) -> Mapping[Move, Fraction]:
    return ReadOnlyDict(chances)


@attrs.frozen(kw_only=True)
class Puzzle:
    """An immutable question about a position, with its answer.

    Every puzzle has these fields:

    - `kind` says what is asked: list every legal move (`moves`), force a win (`win`), find the best
      chance to win soon (`best`), force a goal (`goal`), name the cards that reach a goal
      (`cards`), or judge one move (`legal`).
    - `state` is the position. The solver is the player to move.
    - `cards` are the cards that are drawn, in order. For the kind `cards`, they are the answer.
    - `solution` holds every legal move for `moves` and `legal`, one best move for `best`, and a
      move for each of the cards for `cards`. For `win` and `goal`, it is the main line: the
      solver's moves and the opponents' replies, in the order in which they are played.
    - `themes` are names from `THEMES`.
    - `difficulty` runs from 1, the easiest, to 5.

    The other fields are None or empty where they do not apply:

    - `horizon`, for `best`, is the number of further cards within which to win.
    - `chances`, for `best`, maps each legal move to its exact chance of winning in that time.
    - `goal`, for `goal` and `cards`, is `bump` (an opposing pawn) or `home` (bring a pawn Home).
      For `goal`, it can also be `stop` (keep the opponents from winning).
    - `chance`, for `cards`, is the share of the deck that reaches the goal.
    - `move`, for `legal`, is the move to judge, and `rule` is the id of the rule that it breaks, if
      any.
    - `chapter`, `title` and `note` are the author's own text, which any puzzle can have.
    """

    kind: Kind
    state: State
    cards: tuple[Card, ...]
    solution: tuple[Move, ...]
    themes: tuple[str, ...]
    difficulty: int
    horizon: int | None = None
    chances: Mapping[Move, Fraction] = attrs.field(factory=dict, converter=_read_only, hash=False)
    goal: Goal | None = None
    chance: Fraction | None = None
    move: Move | None = None
    rule: str | None = None
    chapter: str | None = None
    title: str | None = None
    note: str | None = None

    @property
    def id(self) -> str:
        """An identifier made of the kind and a hash of the question.

        It stays the same when the board is rotated so that another colour is the solver.
        """
        question = f"{_as_red(self.state)} {' '.join(self.cards)} {self.horizon}"
        if self.goal:
            question += f" {self.goal}"
        if self.move:
            question += f" {_move_as_red(self.move)}"
        return f"{self.kind}-{sha256(question.encode()).hexdigest()[:12]}"

    def to_json(self) -> dict[str, Any]:
        """Returns the puzzle as a dict for `json.dumps`, with positions and moves in notation."""
        data: dict[str, Any] = {
            "format": FORMAT,
            "id": self.id,
            "kind": self.kind,
            "state": str(self.state),
            "cards": list(map(str, self.cards)),
            "solution": list(map(str, self.solution)),
            "themes": list(self.themes),
            "difficulty": self.difficulty,
        }
        if self.chances:
            chances = {str(move): str(chance) for move, chance in self.chances.items()}
            data |= {"horizon": self.horizon, "chances": chances}
        if self.goal:
            data["goal"] = self.goal
        if self.chance is not None:
            data["chance"] = str(self.chance)
        if self.move:
            data |= {"move": str(self.move), "rule": self.rule}
        return data | labels_of(self)

    @staticmethod
    def from_json(data: Mapping[str, object]) -> "Puzzle":
        """Returns the puzzle that `data` describes, in the form that `to_json` writes.

        The solution's moves must be legal, but the puzzle is not solved again. Raises `SorryError`
        if the data is malformed or one of those moves is illegal.
        """
        check_format(as_object(data, "a puzzle").get("format", 1), FORMAT, "the puzzle")
        fields = as_object(data, "a puzzle", ["kind", "state", "cards", "solution", "difficulty"])
        kind = read_kind(as_string(fields["kind"], "kind"))
        state = now = parse_state(as_string(fields["state"], "state"))
        solution = []
        for text in as_list(fields["solution"], "solution"):
            solution.append(parse_move(now, as_string(text, "a move")))
            after = apply(now, solution[-1])
            now = after if kind in LINE_KINDS else now
        themes = as_list(fields.get("themes", []), "themes")
        puzzle = Puzzle(
            kind=kind,
            state=state,
            cards=tuple(
                card_in(state, as_word(c, "a card")) for c in as_list(fields["cards"], "cards")
            ),
            solution=tuple(solution),
            themes=tuple(as_string(theme, "a theme") for theme in themes),
            difficulty=as_int(fields["difficulty"], "difficulty"),
        )
        _check_cards(puzzle)
        return labelled(_with_fields_of_its_kind(puzzle, fields), read_labels(fields))


def _check_cards(puzzle: Puzzle) -> None:
    """Raises `NotationError` unless a stored puzzle's cards fit its kind and its solution."""
    played, cards = tuple(move.card for move in puzzle.solution), puzzle.cards
    has_one_card = puzzle.kind not in (*LINE_KINDS, "cards")
    if has_one_card:
        played = tuple(dict.fromkeys(played))
    elif puzzle.kind == "goal":  # with the goal `stop`, the solver may win before the last card
        cards = cards[: len(played)]
    if not played or played != cards:
        raise NotationError("the puzzle's solution does not play its cards")
    if len(puzzle.cards) > (1 if has_one_card else MAX_CARDS):
        raise NotationError("the puzzle has too many cards")


def _with_fields_of_its_kind(puzzle: Puzzle, fields: Mapping[str, Any]) -> Puzzle:
    """Returns a stored puzzle with the JSON `fields` that only its kind has."""
    match puzzle.kind:
        case "best":
            listed = legal_moves(puzzle.state, puzzle.cards[0])
            horizon = read_horizon(as_int(fields.get("horizon"), "horizon"))
            given = as_object(fields.get("chances"), "chances", list(map(str, listed)))
            chances = {move: read_chance(given[str(move)]) for move in listed}
            return attrs.evolve(puzzle, horizon=horizon, chances=chances)
        case "goal":
            return attrs.evolve(puzzle, goal=read_goal(as_string(fields.get("goal"), "goal")))
        case "cards":
            goal = read_goal(as_string(fields.get("goal"), "goal"), AT_ONCE)
            return attrs.evolve(puzzle, goal=goal, chance=read_chance(fields.get("chance")))
        case "legal":
            move = parse_move(puzzle.state, as_string(fields.get("move"), "move"))
            rule = None if fields.get("rule") is None else as_string(fields["rule"], "rule")
            if (move.card,) != puzzle.cards:
                raise NotationError("the puzzle's move does not play its card")
            is_illegal = why_illegal(puzzle.state, move) is not None
            if rule and not is_illegal:
                raise NotationError(f"the puzzle's move is legal, so it cannot break {quote(rule)}")
            if is_illegal and not rule:
                raise NotationError("the puzzle's move is illegal, but it names no rule")
            return attrs.evolve(puzzle, move=move, rule=rule)
    return puzzle


def read_puzzle(value: object) -> Puzzle:
    """Returns `value` if it is a `Puzzle`, and raises an error otherwise."""
    if not isinstance(value, Puzzle):
        raise wrong_type("puzzle", "a Puzzle (load_puzzles reads them from a pack)", value)
    return value


def load_puzzles(path: PathLike) -> list[Puzzle]:
    """Returns the puzzles in a pack, such as `puzzles_to_jsonl` produces, or in a JSON array.

    Raises `SorryError`, with the line number, if a line is not a valid puzzle.
    """
    puzzles = []
    for place, data in json_objects(path):
        with located(f"{place}: "):
            puzzles.append(Puzzle.from_json(data))
    return puzzles


def read_labels(fields: Mapping[str, object]) -> dict[str, str]:
    """Returns whichever of the chapter, title and note are in `fields`. A number becomes text."""
    given = {name: fields.get(name) for name in LABELS}
    return {
        name: str(v) for name, v in given.items() if isinstance(v, str | int | float) and v != ""
    }


def labels_of(puzzle: Puzzle) -> dict[str, str]:
    return read_labels({name: getattr(puzzle, name) for name in LABELS})


def labelled(puzzle: Puzzle, labels: Mapping[str, str]) -> Puzzle:
    chapter, title, note = map(labels.get, LABELS)
    return attrs.evolve(puzzle, chapter=chapter, title=title, note=note)


def read_chance(value: object) -> Fraction:
    text = as_string(value, "a chance")
    if not re.fullmatch(r"[0-9]{1,12}(/[1-9][0-9]{0,11})?", text):
        raise NotationError(f"the chance {quote(text)} is not a fraction, such as '13/45'")
    return Fraction(text)


def _seat(color: Color, player: Color) -> Color:
    """Returns the colour that `color` becomes when the board is rotated to make `player` red."""
    return COLORS[COLORS.index(color) - COLORS.index(player)]


def _as_red(state: State) -> State:
    player, shift = state.turn, -CORNER[state.turn]
    pawns = {_seat(c, player): [shifted(s, shift) for s in state.pawns(c)] for c in state.players}
    saved = [_seat(color, player) for color in saved_cards(state)]
    return State.from_pawns(pawns, turn=Color.RED, rules=state.rules, saved=saved)


def _move_as_red(move: Move) -> Move:
    shift = -CORNER[move.player]
    steps = [
        Step(_seat(s.color, move.player), shifted(s.source, shift), shifted(s.target, shift))
        for s in move.steps
    ]
    return Move(Color.RED, move.card, move.kind, steps, saved=move.saved)
