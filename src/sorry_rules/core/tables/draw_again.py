"""Decides whether a move ends the player's turn."""

from typing import NamedTuple

from sorry_rules.core.cards import TWO, Card
from sorry_rules.core.move import KEEP, PASS, MoveKind
from sorry_rules.core.rules import Rules


class NextTurn(NamedTuple):
    """Whether the same player draws `again`, and the ids of the rules that decide it.

    The most specific rule comes first. If there are none, the turn simply passes on (turn-order).
    """

    again: bool
    rule_ids: tuple[str, ...] = ()


def next_turn(rules: Rules, card: Card, kind: MoveKind, saved: bool) -> NextTurn:
    """Decides who plays after a move of this `kind` with the drawn `card`.

    `saved` is true if a saved Sorry! was played instead of the drawn card.
    """
    if kind is KEEP:
        return NextTurn(False, ("keep-sorry",))
    if card is not TWO:
        return NextTurn(False)
    if exception := _reason_not_to_draw_again(rules, kind, saved):
        return NextTurn(False, (exception, "draw-again"))
    return NextTurn(True, ("draw-again",))


def _reason_not_to_draw_again(rules: Rules, kind: MoveKind, saved: bool) -> str:
    if rules.no_redraw:
        return "no-redraw"
    if saved:
        return "keep-sorry"
    if kind is PASS and rules.hand:
        return "hand"
    if kind is PASS and rules.no_idle_redraw:
        return "no-idle-redraw"
    return ""
