"""Writes a report as an HTML page, and several reports as a matrix in HTML or CSV."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sorry_rules.conformance.report import text
from sorry_rules.conformance.report.report import Report, criteria_of, engine_command
from sorry_rules.conformance.report.values import Finding
from sorry_rules.core import rulebook
from sorry_rules.core.board import SAFETY, TRACK, read_square, shifted
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.messages import join_words
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.rules import Rules
from sorry_rules.core.state import State
from sorry_rules.notation.spreadsheet import SheetWriter
from sorry_rules.render import svg
from sorry_rules.render.layers import loose_svg
from sorry_rules.render.layout import Board
from sorry_rules.render.page import page


class _Difference(NamedTuple):
    """A part of the board, as the engine has it and as the rules have it."""

    part: str
    theirs: str
    ours: str


def _picture(board: str, before: State, with_turn: bool) -> str:
    """Returns an SVG of a finding's board, which may be impossible, with the changes ringed."""
    fields = dict(field.split("=") for field in board.split())
    pawns = {c: list(map(read_square, fields[c].split(","))) for c in COLORS if c in fields}
    return loose_svg(pawns, before, f"{Color(fields['turn']).title()} next" if with_turn else "")


def _missing(finding: Finding) -> list[str]:
    """Returns the missing boards, with the finding's move first since only a few are drawn."""
    moves = legal_moves(finding.state, finding.card)
    named = [str(apply(finding.state, move)) for move in moves if move == finding.move]
    return sorted(finding.missing, key=lambda board: board not in named)


def _mark(report: Report, finding: Finding) -> str:
    """Returns the status that a finding would give its rule if it were the only finding."""
    return criteria_of(report).status([finding])


def _finding_behind(report: Report, rule: str) -> Finding | None:
    """Returns the first of the findings that determine a rule's status, or None."""
    own = (finding for finding in report.findings if finding.rule == rule)
    return next((each for each in own if _mark(report, each) == report.rules[rule].status), None)


def _rule_summary(rule: str, rules: Rules) -> str:
    if rule == rulebook.ENGINE_ERROR:
        return "The engine must give a usable answer to every case."
    return rulebook.summary(rule, rules)


def _board_differences(report: Report) -> Iterator[_Difference]:
    """Yields the differences between the engine's board and that of the declared rules."""
    if not report.board or not report.declared_rules:
        return
    board, colors = Board(report.declared_rules), report.board["colors"]
    for part, field, size in (("track", "track", len(TRACK)), ("Safety", "safety", len(SAFETY))):
        if report.board[field] not in (None, size):
            yield _Difference(f"squares of {part}", str(report.board[field]), str(size))
    for part, field, square_of in (
        ("start circle", "circle", board.start_circle),
        ("Safety entry", "entry", board.safety_entry),
    ):
        if moved := [c for c in COLORS if colors[c][field] not in (None, square_of(c))]:
            theirs = ", ".join(f"{color} {colors[color][field]}" for color in moved)
            yield _Difference(part, theirs, ", ".join(f"{c} {square_of(c)}" for c in moved))
    yield from _slide_differences(colors, board)


def _slide_differences(colors: Mapping[str, Any], board: Board) -> Iterator[_Difference]:
    """Yields the slides that only one board has, grouping colours with the same differences."""
    riders: dict[tuple[str, str], list[str]] = defaultdict(list)
    for color in COLORS:
        slides, entry = colors[color]["slides"], colors[color]["entry"]
        if slides is None:
            continue
        # No pawn comes forward onto the square after its entry, so a slide there cannot be seen.
        unseen = None if entry is None else shifted(entry, 1)
        theirs = [(first, last) for first, last in slides]
        ours = [(s.squares[0], s.squares[-1]) for s in board.slides(color)]
        extra = [slide for slide in theirs if slide not in ours]
        missing = [slide for slide in ours if slide not in theirs and slide[0] != unseen]
        if extra or missing:
            riders[_slide_list(extra), _slide_list(missing)].append(color)
    for sides, names in riders.items():
        yield _Difference(f"slides that carry {join_words(names)}", *sides)


def _slide_list(slides: Iterable[tuple[object, object]]) -> str:
    return ", ".join(f"{first} to {last}" for first, last in slides) or "none"


def _page(template: str, **values: object) -> str:
    return page(
        __package__,
        template,
        text=text,
        svg=svg,
        picture=_picture,
        missing=_missing,
        mark=_mark,
        criteria_of=criteria_of,
        engine_command=engine_command,
        finding_behind=_finding_behind,
        rule_summary=_rule_summary,
        board_differences=_board_differences,
        **values,
    )


def report_to_html(report: Report) -> str:
    """Returns the report as one self-contained HTML page, with pictures of the findings' boards."""
    return _page("report.html", report=report)


def _columns(reports: Sequence[Report]) -> list[str]:
    return [rule for rule in rulebook.RULE_IDS if any(rule in each.rules for each in reports)]


def _cell(report: Report, rule: str) -> str:
    """Returns the rule's status, or an empty string if it is not in the engine's rule set."""
    if rule in report.rules:
        return report.rules[rule].status
    # A report has no tally for a rule that its run could not see, such as the deck.
    in_force = rulebook.in_force(report.declared_rules) if report.declared_rules else []
    return "untested" if report.problem or rule in (*in_force, "deck") else ""


def _readings(reports: Sequence[Report], rule: str) -> dict[str, list[str]]:
    """Maps each wording of a rule to the engines' rule sets in which it has that wording."""
    readings = defaultdict(list)
    for rules in dict.fromkeys(each.declared_rules for each in reports if rule in each.rules):
        if rules:
            readings[_rule_summary(rule, rules)].append(str(rules))
    return readings


def matrix_to_html(reports: Sequence[Report]) -> str:
    """Returns a self-contained page with a table of engines by rules, and all their findings."""
    columns = {rule: _readings(reports, rule) for rule in _columns(reports)}
    return _page("matrix.html", reports=reports, columns=columns, cell=_cell)


def matrix_to_csv(reports: Sequence[Report]) -> str:
    """Returns a CSV table of engines by rules, with each rule's status. Only `passed` is a pass."""
    file, columns = io.StringIO(), _columns(reports)
    fields = ["engine", "verdict", "declared_rules", "closest_rules", "cases", "problem"]
    sheet = SheetWriter(file)
    sheet.write([*fields, *columns, "correct"])
    for report in reports:
        about = [getattr(report, field) for field in fields]
        sheet.write([*about, *(_cell(report, rule) for rule in columns), report.correct])
    return file.getvalue()
