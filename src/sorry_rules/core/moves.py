"""Which moves a player has with a card, and whether the player then draws again.

`pawns_in(board, area)` returns the pawns in an area of the board, such as the opponents' on the
track. `table` holds the card's `powers` and its prebuilt moves: `counted_moves` returns those by a
count that no pawn blocks, and `table.meetings` has those onto another pawn. `turn.switching` says
what happens where the player's pawn of a switch lands, and `turn.switched` where the other does.
"""

from sorry_rules.core.bitboard import ON_TRACK, SPOTS, Spot, pawns_in, spot_on
from sorry_rules.core.board import START
from sorry_rules.core.cards import SORRY, Card, CardLike
from sorry_rules.core.colors import PARTNER, Color
from sorry_rules.core.hops import NO_PATH, Hop, barrier_to, play_hop, resting_on
from sorry_rules.core.move import KEEP, PASS, Move, MoveKind, Step
from sorry_rules.core.movement import Path
from sorry_rules.core.rules import Rules, card_powers
from sorry_rules.core.splits import splits
from sorry_rules.core.state import State, card_in, read_state
from sorry_rules.core.tables import CardTable, Turn, counted_moves


def legal_moves(state: State, card: CardLike) -> tuple[Move, ...]:
    """Returns the moves that the player to move may make with `card`.

    The result is empty only when the game is over, because a player who cannot move has a pass or a
    keep. If both orders of a split lead to the same position, only one is listed.

    The order is fixed: first moves by a count; then splits, switches or Sorry! bumps; then moves
    with a saved card; and last the pass or the keep.

    >>> from sorry_rules import parse_state
    >>> [str(move) for move in legal_moves(parse_state("red=20 yellow=40"), 11)]
    ['11:20-31', '11:20x40']
    """
    if type(state) is not State:
        read_state(state)
    turn, board = state._turn, state._board
    table = turn.cards[card if type(card) is Card else card_in(state, card)]
    if turn.winners:  # game-over
        return ()
    has_saved = state._saved[turn.seat]
    if table.only_counts and not has_saved:
        return counted_moves(board, table) or (table.no_move,)  # must-move
    moves = card_moves(turn, board, table)
    may_decline = not moves or table.no_move.kind is KEEP  # must-move, keep-sorry
    if table.powers.switch:  # eleven-optional
        may_decline = may_decline and not forced_switches(turn, board, table)
        moves += switches(turn, board, table)
    if has_saved and table.card is not SORRY:  # keep-sorry
        moves += card_moves(turn, board, turn.saved_cards[table.card])
    if may_decline:
        moves.append(table.no_move)
    return tuple(moves)


def card_moves(turn: Turn, board: int, table: CardTable, every: bool = True) -> list[Move]:
    """Returns a card's moves, except switches.

    With the drawn card, any of them forbids a pass (must-move), even one that changes nothing
    (null-move). If `every` is false, the search for splits, which can find thousands under
    any-split, may stop at the first.
    """
    moves = [*counted_moves(board, table)]
    if table.powers.split:  # seven-split
        moves += splits(turn, board, table, every)
    elif table.powers.sorry:
        bumps = sorry_bumps(turn, board, table)
        if not moves or (bumps and turn.rules.bump_first):
            return bumps
        # sorry-four: moving four from Start onto a pawn is written like bumping it, so the two are
        # one move.
        moves = [m for m in moves if m.steps[0].source is not START or m not in bumps] + bumps
    return moves


def forcing_move(turn: Turn, board: int, table: CardTable) -> Move | None:
    """Returns the first move that makes it illegal to pass the card, or None."""
    moves = card_moves(turn, board, table, False)
    if not moves and table.powers.switch:
        moves = forced_switches(turn, board, table)
    return moves[0] if moves else None


def _sorry_area(turn: Turn, board: int, color: Color) -> int:
    """Returns the area of the pawns whose place a pawn of `color` may take (sorry-card)."""
    if turn.rules.teams and not pawns_in(board, turn.opponents_track):
        return ON_TRACK[PARTNER[color]]
    return turn.opponents_track


def sorry_hop(turn: Turn, board: int, step: Step) -> Hop | None:
    """Returns the hop of a step from Start to such a pawn, blocked or not. Otherwise None."""
    is_ours = step.source is START and step.color in turn.team
    if is_ours and spot_on(board, step.target, _sorry_area(turn, board, step.color)):
        return turn.sorry_hops[step.color][step.target]
    return None


def sorry_bumps(turn: Turn, board: int, table: CardTable) -> list[Move]:
    """Returns the legal moves in which a pawn from Start takes another pawn's place."""
    moves = []
    for pawn in pawns_in(board, turn.team_start):
        onto, hops = table.meetings[pawn], turn.sorry_hops[pawn.color]
        for target in pawns_in(board, _sorry_area(turn, board, pawn.color)):
            hop = hops[target.square]
            if not (hop.blocker and barrier_to(board, hop)):
                moves.append(onto[target.square])
    return moves


def _switch_areas(turn: Turn, board: int, table: CardTable) -> tuple[int, int]:
    """Returns the area of the pawns that may switch, and of those that they may switch with."""
    if (
        turn.rules.teams
        and turn.rules.partner_switch
        and not pawns_in(board, turn.opponents_track)
        and not card_moves(turn, board, table, every=False)
    ):
        return ON_TRACK[turn.player], ON_TRACK[PARTNER[turn.player]]
    return turn.team_track, turn.opponents_track  # eleven-switch


def switches(turn: Turn, board: int, table: CardTable) -> list[Move]:
    """Returns the legal switches."""
    ours, theirs = _switch_areas(turn, board, table)
    movers = pawns_in(board, ours)
    others = pawns_in(board, theirs) if movers else ()
    moves = []
    for mover in movers:
        onto, landing_on = table.meetings[mover], turn.switching[mover.color]
        for other in others:
            if not (
                landing_on[other.square].barriers
                and barrier_to_switch(board, _switch_hops(turn, mover, other))
            ):
                moves.append(onto[other.square])
    return moves


def forced_switches(turn: Turn, board: int, table: CardTable) -> list[Move]:
    """Returns the switches that forbid a pass (must-switch). One with a partner never does."""
    if turn.rules.must_switch and pawns_in(board, turn.opponents_track):
        return switches(turn, board, table)
    return []


def hops_of_switch(turn: Turn, board: int, table: CardTable, step: Step) -> tuple[Hop, ...]:
    """Returns the hops of a switch, blocked or not, or () if these two pawns may not switch."""
    ours, theirs = _switch_areas(turn, board, table)
    mover, other = spot_on(board, step.source, ours), spot_on(board, step.target, theirs)
    return _switch_hops(turn, mover, other) if mover and other and mover.color is step.color else ()


_BY_SWITCH = Path((), ("eleven-switch",))


def _switch_hops(turn: Turn, mover: Spot, other: Spot) -> tuple[Hop, ...]:
    """Returns a switch's hops. The other pawn goes first, so the player's slide can bump it."""
    put = SPOTS[other.color][mover.square]
    landing = turn.switching[mover.color][other.square]
    hops = Hop(other, NO_PATH, resting_on(put)), Hop(mover, _BY_SWITCH, landing)
    others_landing = turn.switched[other.color][mover.square]
    if others_landing.slide and mover.square not in landing.slide:  # both-slide
        return *hops, Hop(put, NO_PATH, others_landing)
    return hops


def barrier_to_switch(board: int, hops: tuple[Hop, ...]) -> tuple[str, Spot] | None:
    """Returns what blocks the player's pawn after the two pawns change places, if anything."""
    return barrier_to(play_hop(board, hops[0]), hops[1]) if hops[1].blocker else None


def against_drawing_again(rules: Rules, kind: MoveKind, saved: bool) -> str:
    """Returns the option by which a card that draws again (draw-again) ends the turn, or "".

    `saved` is true if a saved Sorry! was played instead of that card.
    """
    if saved:
        return "keep-sorry"
    if kind is PASS and rules.hand:
        return "hand"
    if kind is PASS and rules.no_idle_redraw:
        return "no-idle-redraw"
    return ""


def draws_again(rules: Rules, card: Card, kind: MoveKind, saved: bool = False) -> bool:
    """Returns whether the player has another turn after a move of this kind that does not win."""
    return card_powers(rules)[card].again and not against_drawing_again(rules, kind, saved)
