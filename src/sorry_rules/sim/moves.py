"""The one second copy of the rules. A differential test holds it to the core.

A move is an integer: its kind, then the pawn and the target of each of up to two steps. A pawn is
four times its colour's seat, plus its byte. For a switch, the second pawn is the other one.
"""

from sorry_rules.sim.compiled import compiled
from sorry_rules.sim.memory import (
    BOTH_SLIDE,
    CAN_KEEP,
    COUNTS,
    ELEVEN,
    ENDS,
    FIRST_TRACK,
    FOLLOWING,
    HOME,
    LAST_TRACK,
    MOVES,
    NOW,
    OTHER,
    PARTNER_SWITCH,
    PARTS,
    PLACES,
    POSITION,
    REDRAW,
    ROWS,
    SAVED,
    SEVEN,
    SORRY,
    START,
    TARGETS,
    TEAMS,
    TRIAL,
    TURN,
    TWO,
    Memory,
)

STEP, SAVED_STEP, SPLIT, SWITCH, PASS, KEEP = range(6)

_ONES = 0x01010101
_ALL_HOME = HOME * _ONES


@compiled
def _encode(kind: int, pawn: int, target: int, second: int, second_target: int) -> int:
    return kind | pawn << 8 | target << 16 | second << 24 | second_target << 32


@compiled
def _within(word: int, low: int, high: int) -> int:
    """A 1 in each byte of a colour's word whose pawn is on a place from `low` to `high`."""
    return ((word + (128 - low) * _ONES) & ~(word + (127 - high) * _ONES)) >> 7 & _ONES


@compiled
def place_of(m: Memory, at: int, pawn: int) -> int:
    return int(m[at + (pawn >> 2)] >> 8 * (pawn & 3) & 255)


@compiled
def _put(m: Memory, at: int, pawn: int, place: int) -> None:
    shift = 8 * (pawn & 3)
    m[at + (pawn >> 2)] = m[at + (pawn >> 2)] & ~(255 << shift) | place << shift


@compiled
def on_track(place: int) -> bool:
    return FIRST_TRACK <= place <= LAST_TRACK


@compiled
def _is_blocked(m: Memory, at: int, pawn: int, target: int) -> bool:
    return target != HOME and _within(m[at + (pawn >> 2)], target, target) != 0


@compiled
def _end(m: Memory, pawn: int, target: int) -> int:
    return int(m[ENDS + (pawn >> 2) * PLACES + target])


@compiled
def _target(m: Memory, pawn: int, row: int, source: int) -> int:
    return int(m[TARGETS + ((pawn >> 2) * ROWS + row) * PLACES + source])


@compiled
def _land(m: Memory, at: int, pawn: int, target: int) -> None:
    end = _end(m, pawn, target)
    if on_track(target):
        for seat in range(4):
            m[at + seat] &= ~(_within(m[at + seat], target, end) * 255)
    _put(m, at, pawn, end)


@compiled
def copy_position(m: Memory, source: int, target: int) -> None:
    for offset in range(POSITION):
        m[target + offset] = m[source + offset]


@compiled
def _own(m: Memory, index: int) -> int:
    """The player's pawns from 0 to 3, and then the partner's."""
    return int(((m[NOW + TURN] ^ (index >> 2 << 1)) << 2) | (index & 3))


@compiled
def is_own_side(m: Memory, seat: int, other: int) -> bool:
    return seat == other or (m[TEAMS] != 0 and seat == other ^ 2)


@compiled
def _earlier_in_start(m: Memory, pawn: int) -> int:
    """A 1 for each pawn of the colour that is in Start, and comes before this one."""
    return _within(m[NOW + (pawn >> 2)], START, START) & (1 << 8 * (pawn & 3)) - 1


@compiled
def _is_twin(m: Memory, pawn: int, source: int) -> bool:
    """Pawns in Start are alike, so only the first of them moves."""
    return source == START and _earlier_in_start(m, pawn) != 0


@compiled
def _add_counted(m: Memory, count: int, card: int, kind: int) -> int:
    for row in range(2 * card, 2 * card + m[COUNTS + card]):
        for index in range(4 + 4 * m[TEAMS]):
            pawn = _own(m, index)
            source = place_of(m, NOW, pawn)
            target = _target(m, pawn, row, source)
            # Written without branches, which cannot be predicted here.
            m[MOVES + count] = _encode(kind, pawn, target, 0, 0)
            count += (target != 0) & ~_is_blocked(m, NOW, pawn, target) & ~_is_twin(m, pawn, source)
    return count


@compiled
def _opponents_are_out(m: Memory) -> bool:
    out = 0
    for seat in range(4):
        if not is_own_side(m, seat, m[NOW + TURN]):
            out |= _within(m[NOW + seat], FIRST_TRACK, LAST_TRACK)
    return out != 0


@compiled
def _add_meetings(m: Memory, count: int, kind: int, pawn: int, partners: bool) -> int:
    """A move onto each opponent on the track, or else onto each of the other colour of the team."""
    seat = pawn >> 2
    for other in range(16):
        is_wanted = other >> 2 == seat ^ 2 if partners else not is_own_side(m, other >> 2, seat)
        target = place_of(m, NOW, other)
        m[MOVES + count] = _encode(kind, pawn, target, other if kind == SWITCH else 0, 0)
        count += is_wanted & on_track(target)
    return count


@compiled
def _add_sorries(m: Memory, count: int, kind: int) -> int:
    first, partners = count, m[TEAMS] != 0 and not _opponents_are_out(m)
    for index in range(4 + 4 * m[TEAMS]):
        pawn = _own(m, index)
        if place_of(m, NOW, pawn) == START and not _is_twin(m, pawn, START):
            count = _add_meetings(m, count, kind, pawn, partners)
    bumps = count
    for four in range(bumps, _add_counted(m, count, SORRY, kind)):  # one may be a bump as well
        is_new = True
        for bump in range(first, bumps):
            is_new &= m[MOVES + bump] != m[MOVES + four]
        m[MOVES + count] = m[MOVES + four]
        count += is_new
    return count


@compiled
def _add_switches(m: Memory, count: int) -> int:
    partners = count == 0 and m[TEAMS] != 0 and m[PARTNER_SWITCH] != 0 and not _opponents_are_out(m)
    for index in range(4 if partners else 4 + 4 * m[TEAMS]):
        pawn = _own(m, index)
        if on_track(place_of(m, NOW, pawn)):
            count = _add_meetings(m, count, SWITCH, pawn, partners)
    return count


@compiled
def _try_split(m: Memory, at: int, a: int, to_a: int, b: int, to_b: int) -> bool:
    copy_position(m, NOW, at)
    if _is_blocked(m, at, a, to_a):
        return False
    _land(m, at, a, to_a)
    if place_of(m, at, b) != place_of(m, NOW, b) or _is_blocked(m, at, b, to_b):
        return False
    _land(m, at, b, to_b)
    return True


@compiled
def _boards_differ(m: Memory) -> bool:
    """Whether the two trial boards differ in more than which pawn is which."""
    for pawn in range(16):
        place, seat = place_of(m, TRIAL, pawn), pawn >> 2
        ours, theirs = (
            _within(m[TRIAL + seat], place, place),
            _within(m[OTHER + seat], place, place),
        )
        if ours % 255 != theirs % 255:  # the sums of the bytes
            return True
    return False


@compiled
def _add_split(m: Memory, count: int, a: int, to_a: int, b: int, to_b: int) -> int:
    from_a, from_b = place_of(m, NOW, a), place_of(m, NOW, b)
    end_a, end_b = _end(m, a, to_a), _end(m, b, to_b)
    m[MOVES + count] = _encode(SPLIT, a, to_a, b, to_b)
    if not (
        to_a <= from_b <= end_a or to_b <= from_a <= end_b or (to_a <= end_b and to_b <= end_a)
    ):
        return count + (not (_is_blocked(m, NOW, a, to_a) or _is_blocked(m, NOW, b, to_b)))
    forward = _try_split(m, TRIAL, a, to_a, b, to_b)
    count += forward
    if _try_split(m, OTHER, b, to_b, a, to_a) and (not forward or _boards_differ(m)):
        m[MOVES + count] = _encode(SPLIT, b, to_b, a, to_a)
        count += 1
    return count


@compiled
def _add_splits(m: Memory, count: int) -> int:
    pawns = 4 + 4 * m[TEAMS]
    for index in range(pawns):
        a = _own(m, index)
        from_a = place_of(m, NOW, a)
        if not _target(m, a, PARTS, from_a) or _is_twin(m, a, from_a):
            continue
        for later in range(index + 1, pawns):
            b = _own(m, later)
            from_b = place_of(m, NOW, b)
            twins = from_a == START and from_b == START and a >> 2 == b >> 2
            is_spare = from_b == START and _earlier_in_start(m, b) % 255 > twins
            if is_spare or not _target(m, b, PARTS, from_b):
                continue
            seen_home = False
            for part in range(3 if twins else 6):
                to_a, to_b = (
                    _target(m, a, PARTS + part, from_a),
                    _target(m, b, PARTS + 5 - part, from_b),
                )
                both_home = to_a == HOME and to_b == HOME
                if to_a and to_b and not (both_home and seen_home):
                    count = _add_split(m, count, a, to_a, b, to_b)
                seen_home |= both_home
    return count


@compiled
def list_moves(m: Memory, card: int) -> int:
    """Write the legal moves of the position in play at `MOVES`, and give their number."""
    count = _add_sorries(m, 0, STEP) if card == SORRY else _add_counted(m, 0, card, STEP)
    if card == SEVEN:
        count = _add_splits(m, count)
    forced, keeps = count > 0, card == SORRY and m[CAN_KEEP] != 0
    if card == ELEVEN:
        count = _add_switches(m, count)
    if m[NOW + SAVED + m[NOW + TURN]] and card != SORRY:
        count = _add_sorries(m, count, SAVED_STEP)
    m[MOVES + count] = KEEP if keeps else PASS
    return count + (keeps | (not forced))


@compiled
def play(m: Memory, at: int, card: int, move: int) -> bool:
    """Play a legal move on the position at `at`, and say whether it wins."""
    kind, pawn, target, second = move & 255, move >> 8 & 255, move >> 16 & 255, move >> 24 & 255
    seat = m[at + TURN]
    if kind == SWITCH:
        source = place_of(m, at, pawn)
        _put(m, at, second, source)
        _land(m, at, pawn, target)
        if m[BOTH_SLIDE] and place_of(m, at, second) == source:
            _land(m, at, second, source)
    elif kind < PASS:
        _land(m, at, pawn, target)
        if kind == SPLIT:
            _land(m, at, second, move >> 32)
    m[at + SAVED + seat] += (kind == KEEP) - (kind == SAVED_STEP)
    if m[at + seat] == _ALL_HOME and m[at + (seat ^ 2 * m[TEAMS])] == _ALL_HOME:
        return True
    again = (card == TWO) & (m[REDRAW] != 0) & (kind != SAVED_STEP)
    m[at + TURN] = seat if again else m[FOLLOWING + seat]
    return False
