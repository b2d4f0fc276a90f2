"""A model of an engine: the rules that it plays, and the board that it plays them on."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

import attrs

from sorry_rules.conformance.boards import Outcome, on_board, pawns_of
from sorry_rules.conformance.trial import Case, Trial
from sorry_rules.core.board import STANDARD, Detour, Geometry, Slide
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.errors import InvalidStateError
from sorry_rules.core.rules import Rules


@attrs.frozen(eq=False, kw_only=True)
class Slip:
    """One mistake in an engine's board, such as a misplaced slide or start circle.

    `id` and `words` are for its finding, and the other fields replace parts of the standard board.
    `squares` and `owners` are keyed by a slide's index in the standard board, and a slide with no
    squares is missing. A detour is a slide that applies to one colour only.
    """

    id: str
    words: str
    title: str = ""  # if it is not the first clause of `words`
    circles: Mapping[Color, int] = attrs.field(factory=dict)
    entries: Mapping[Color, int] = attrs.field(factory=dict)
    squares: Mapping[int, tuple[int, ...]] = attrs.field(factory=dict)
    owners: Mapping[int, Color] = attrs.field(factory=dict)
    detours: tuple[Detour, ...] = ()


def _geometry(slips: tuple[Slip, ...]) -> Geometry:
    circles = {color: square for slip in slips for color, square in slip.circles.items()}
    entries = {color: square for slip in slips for color, square in slip.entries.items()}
    squares = {index: each for slip in slips for index, each in slip.squares.items()}
    owners = {index: owner for slip in slips for index, owner in slip.owners.items()}
    slides = (
        Slide(owners.get(index, slide.color), squares.get(index, slide.squares))
        for index, slide in enumerate(STANDARD.slides)
    )
    return Geometry(
        circles=tuple(circles.get(color, STANDARD.circle(color)) for color in COLORS),
        entries=tuple(entries.get(color, STANDARD.entry(color)) for color in COLORS),
        slides=tuple(slide for slide in slides if slide.squares),
        detours=tuple(detour for slip in slips for detour in slip.detours),
    )


class Model:
    """A rule set and a board. It caches the trials that it judges, since a search repeats them."""

    def __init__(self, rules: Rules, slips: Iterable[Slip] = ()) -> None:
        self.rules = rules
        self.slips = tuple(slips)
        self.geometry = _geometry(self.slips) if self.slips else STANDARD
        self._judged: dict[Trial, Trial] = {}

    def with_rules(self, rules: Rules) -> "Model":
        return Model(rules, self.slips)

    def without_slip(self, slip: Slip) -> "Model":
        return Model(self.rules, (other for other in self.slips if other is not slip))

    def judge(self, trial: Trial) -> Trial:
        """Returns the trial re-judged under this model, or unchanged if its position is invalid."""
        if trial not in self._judged:
            self._judged[trial] = self._moved(trial)
        return self._judged[trial]

    def _moved(self, trial: Trial) -> Trial:
        state, boards, rules = trial.case.state, trial.boards, self.rules
        if not self.slips and rules == state.rules:
            return trial
        if state.rules.can_keep and not rules.can_keep:
            boards = tuple(board._replace(saved=None) for board in boards)
        if (rules.teams, rules.can_keep) != (state.rules.teams, state.rules.can_keep):
            try:
                state = state.replace(rules=rules, saved=None if rules.can_keep else ())
            except InvalidStateError:
                return trial
        case = Case(on_board(state, self.geometry, rules), trial.case.card, trial.case.move)
        return trial.moved_to(case, boards)


Vote = Literal["for", "against", "mixed", "silent"]


def vote(trial: Trial, old: Model, new: Model) -> Vote:
    """Returns whether the engine's answer supports changing the model from `old` to `new`.

    Only the boards on which the models disagree count, so that another fault in the same case does
    not hide the evidence. The result is `silent` if the answer is no evidence either way.
    """
    before, after = old.judge(trial), new.judge(trial)
    ours, theirs = before.right_outcomes, after.right_outcomes
    if ours == theirs:
        return "silent"
    if {each.pawns for each in ours} != {each.pawns for each in theirs}:
        ours, theirs = ({Outcome(each.pawns) for each in some} for some in (ours, theirs))

    unmoved = Outcome(pawns_of(trial.case.state))
    if after.extra and ours - theirs == {unmoved} and not theirs - ours:
        return "silent"  # the engine has an extra move, so it would not pass under either model
    if theirs - ours <= {unmoved} and _is_played_wrongly(before, ours - theirs):
        return "mixed"  # the change would forbid a move that the engine makes, but ends wrongly

    def is_given(outcome: Outcome) -> bool:
        return any(map(outcome.fits, after.boards))

    signs = [*map(is_given, theirs - ours), *(not is_given(each) for each in ours - theirs)]
    if trial.played:  # a log shows the chosen move, but not that others are missing
        signs = [True for each in theirs - ours if is_given(each)]
        signs += (False for each in ours - theirs if is_given(each))
    if not signs or not (before.differs or after.differs):
        return "silent"
    return "for" if all(signs) else "mixed" if any(signs) else "against"


def _is_played_wrongly(trial: Trial, outcomes: set[Outcome]) -> bool:
    """Returns whether one of `outcomes` is missing, but its pawns have moved on an extra board."""
    boards = {each.pawns for each in outcomes}
    moves = (m for each in trial.missing if each.outcome.pawns in boards for m in each.moves)
    movers = [{(step.color, step.source) for step in move.steps} for move in moves if move.steps]
    lifted = (board.lifted(trial.case.state) for board in trial.extra)
    return bool(movers) and any(pawns.issubset(each) for each in lifted for pawns in movers)


class Votes(NamedTuple):
    """The numbers of trials that support a change of model, contradict it, and do both."""

    in_favour: int
    against: int
    mixed: int


def count_votes(trials: Iterable[Trial], old: Model, new: Model) -> Votes:
    cast = [vote(trial, old, new) for trial in trials]
    return Votes(cast.count("for"), cast.count("against"), cast.count("mixed"))
