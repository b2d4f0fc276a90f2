"""Determines which rules can be tested, and which of their clauses each answer tests.

A clause is one thing that a rule says, written as the rule's id and a detail. `jump/own` is a
clause that shapes a legal move (see the package `traits`), `exact-home/refuses-step-to-safety` one
that forbids a move, and `draw-again/turn-after-pass` one that decides the turn.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import attrs

from sorry_rules.conformance.boards import geometry_of, on_board
from sorry_rules.conformance.traits.arrivals import turn_rules
from sorry_rules.conformance.traits.moves import rule_of, traits_of
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.board import SAFETY, TRACK
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.move import PASS, SPLIT, STEP, SWITCH, Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.rulebook import DETAILS, RULES, in_force, setting_of
from sorry_rules.core.rules import CLASSIC, OPTIONS, Rules, card_powers, cards_that, with_options
from sorry_rules.core.state import State
from sorry_rules.near_misses import rule_against

# Searching for near misses is slow, so it is skipped for cases with more pawns out than this. A
# rule's tally can therefore be a little low.
_MOST_PAWNS_SEARCHED = 4

_ANYWHERE = ("card-distance", "own-pawns")  # these refuse a move wherever it would end


def _overruling(*rules: str) -> set[str]:
    """Returns the names of the options that can overrule one of these rules."""
    return {
        name
        for name, option in OPTIONS.items()
        if any(setting_of(option, value).overrules in rules for value in option.changes)
    }


TURN_RULES = {"turn-order", "draw-again"} | _overruling("turn-order", "draw-again")
_UNSEEN = {"drawn-card", *OPTIONS} - _overruling(*RULES, *OPTIONS)  # no position can show these


@lru_cache(maxsize=64)
def testable(rules: Rules) -> tuple[str, ...]:
    """Returns the rules that are in force under `rules` and that a position can test."""
    unseen = set(_UNSEEN)
    if rules.pawns == 1:
        unseen |= {"one-per-square", "own-square", "home-is-final"}
        unseen |= set() if rules.teams else {"seven-split", "split-order"}
    if rules.overshoot:  # then a pawn that is out can use any 2 or 11, or the one in its way can
        unseen |= {"hand", "no-idle-redraw", "must-switch"}
    if not cards_that("back", rules):  # only a backward count could take a pawn out of Home
        unseen.add("home-is-final")
    if not any({3, 4}.intersection(powers.back) for powers in card_powers(rules).values()):
        unseen.add("null-move")  # no count leads from the end of a slide back to its first square
    if not cards_that("again", rules):  # a hand shows only in the turn after such a card
        unseen.add("hand")
    return tuple(rule for rule in in_force(rules) if rule not in unseen)


class Part(NamedTuple):
    """A part of an answer: one outcome, the turn after it, or the absence of illegal moves."""

    clauses: frozenset[str]
    is_right: bool | None  # None if the answer does not show this part
    kind: str = ""  # of the move


_PARTS: WeakKeyDictionary[Trial, list[Part]] = WeakKeyDictionary()


def parts_of(trial: Trial) -> list[Part]:
    """Returns the parts of the right answer, each with the clauses that it depends on."""
    if trial not in _PARTS:
        rules = set(testable(trial.case.state.rules))
        parts = [*_outcomes(trial), *_refusals(trial), *_details(trial)]
        _PARTS[trial] = [
            Part(frozenset([c for c in clauses if rule_of(c) in rules]), is_right, kind)
            for clauses, is_right, kind in parts
        ]
    return _PARTS[trial]


def clauses_of(parts: Iterable[Part]) -> frozenset[str]:
    return frozenset[str]().union(*(part.clauses for part in parts))


def _outcomes(trial: Trial) -> Iterator[Part]:
    boards = defaultdict(list)
    for board in trial.boards:
        boards[board.pawns].append(board)
    for each in trial.given if trial.played else trial.expected:
        if not each.moves:
            continue
        # Where moves share an outcome, the engine may have only one of them.
        clauses = frozenset.intersection(*(trial.traits[move] for move in each.moves))
        move, right = each.moves[0], each.outcome
        clauses = clauses.union(_finer_clauses(trial, move, clauses))
        fitting = [b for b in boards[right.pawns] if b.saved_fits(right) and b.winners_fit(right)]
        yield Part(clauses, bool(fitting), move.kind)
        if right.turn:
            turns = {board.turn for board in fitting} - {None}
            clauses = _turn_clauses(trial.case.state, move, right.turn)
            yield Part(clauses, right.turn in turns if turns else None)


def _finer_clauses(trial: Trial, move: Move, traits: frozenset[str]) -> Iterator[str]:
    """Yields the clauses of a legal move that no single trait stands for."""
    case = trial.case
    if move.kind is PASS and any(m.kind is SWITCH for m in legal_moves(case.state, case.card)):
        yield "eleven-optional/pass-instead-of-switch"
    if traits & {"/on-its-entry", "eleven-switch/on-its-entry"}:
        yield "safety-protects/not-on-the-entry"
    if "null-move/any" in traits and len(legal_moves(case.state, case.card)) > 1:
        yield "null-move/beside-another-move"  # alone, it looks like a pass
    if "slide/any" in traits:
        yield f"slide/after-{_way(trial, move)}"
    if {"split-order/parts-meet", "slide-bump/own"} <= traits:
        yield "split-order/one-bumps-the-other"


def _turn_clauses(state: State, move: Move, turn: Color) -> frozenset[str]:
    rules = TURN_RULES.intersection(turn_rules(state, move)) or {"turn-order"}
    clauses = {f"{rule}/turn-after-{'move' if move.steps else 'pass'}" for rule in rules}
    if (COLORS.index(turn) - COLORS.index(state.turn)) % len(COLORS) > 1:
        clauses.add("turn-order/past-an-empty-seat")
    return frozenset(clauses)


def _refusals(trial: Trial) -> Iterator[Part]:
    case = trial.case
    if case.move:
        illegal = [] if trial.expected else [case.move]
    else:
        is_searched = trial.played or case.size()[0] <= _MOST_PAWNS_SEARCHED
        illegal = case.near_misses() if is_searched else []
    right = {each.outcome.pawns for each in trial.expected}
    is_right = all(board.pawns in right for board in trial.boards) and trial.answered
    clauses = {clause for move in illegal for clause in _refusal(trial, move)}
    splits = (m for each in trial.expected for m in each.moves if m.kind is SPLIT)
    steps = case.move.steps if case.move else [step for move in splits for step in move.steps]
    if len({step.source for step in steps}) > 2 and not trial.played:
        clauses.add("seven-split/refuses-three-parts")
    yield Part(frozenset(clauses), is_right)


def _refusal(trial: Trial, move: Move) -> Iterator[str]:
    """Yields the clauses that forbid a move, which tell apart what the player could do instead."""
    case = trial.case
    rule = rule_against(case.state, move)
    if rule == "game-over":
        yield "game-over/refuses-a-move"
    elif not move.steps:
        legal = legal_moves(case.state, case.card)
        ways = {_way(trial, each) for each in legal if each.steps}
        yield f"{rule}/refuses-{move.kind}-with-{ways.pop() if len(ways) == 1 else 'a-choice'}"
    elif move.kind is not SPLIT:
        step = move.steps[0]
        zone = "track" if step.target in TRACK else "safety" if step.target in SAFETY else "home"
        yield f"{rule}/refuses-{move.kind}" + ("" if rule in _ANYWHERE else f"-to-{zone}")
        if rule == "exact-home" and step.target in TRACK:
            yield "safety-entry/refuses-a-second-lap"
        if rule == "exact-home" and case.powers.split:
            yield "seven-split/refuses-a-part-alone"
    else:
        yield f"{rule}/refuses-split"


def _way(trial: Trial, move: Move) -> str:
    """Returns the kind of a legal move, telling apart the steps that are not forward counts."""
    case = trial.case
    if case.powers.back and "/backward" in (trial.traits.get(move) or traits_of(case.state, move)):
        return "back"
    return "sorry" if case.powers.sorry and move.kind is STEP else move.kind


def _details(trial: Trial) -> Iterator[Part]:
    """Yields a part for each option without which the right answer would be different."""
    for name in testable(trial.case.state.rules):
        if name in DETAILS and name not in TURN_RULES and _needs(trial, name):
            given = {board.pawns for board in trial.boards}
            right = {each.outcome.pawns for each in trial.expected}
            yield Part(
                frozenset([f"{name}/any"]), given <= right if trial.played else given == right
            )


def _needs(trial: Trial, name: str) -> bool:
    state, option = trial.case.state, OPTIONS[name]
    rules = with_options(state.rules, {option.field: option.of(CLASSIC)})
    without = attrs.evolve(trial.case, state=on_board(state, geometry_of(state), rules))
    ours, others = ({each.pawns for each in t.right_outcomes} for t in (trial, Trial(without)))
    if trial.played:  # a log shows only the move that was chosen
        return any(board.pawns in ours - others for board in trial.boards)
    return ours != others
