"""Lists and plays moves in compiled code. A differential test compares it with the core.

Where a pawn lands, what blocks it, where it slides to and whose turn follows all come from the
core's tables, through `memory`, which also defines the terms seat, place and hop. Only the
procedure that lists the moves is duplicated here.

A move is an integer of up to seven bytes: its kind, and then the pawn, target and end of each of up
to two hops. A pawn is numbered as four times its seat, plus the index of its byte in that seat's
word. In a switch, the second pawn is the one that is switched with.

Each `_add_*` function appends to the `count` moves at `MOVES`, and returns the new count.
"""

from sorry_rules.sim import memory
from sorry_rules.sim.compiled import compiled
from sorry_rules.sim.memory import HOME, MOVES, NOW, START, TEAMS, TRIAL, TURN, Memory

_ONES = 0x01010101
_ALL_HOME = HOME * _ONES


@compiled
def _encode(kind: int, pawn: int, hop: int, second: int, second_hop: int) -> int:
    return kind | pawn << 8 | (hop & 0xFFFF) << 16 | second << 32 | (second_hop & 0xFFFF) << 40


@compiled
def _target(hop: int) -> int:
    return hop & 255


@compiled
def _end(hop: int) -> int:
    return hop >> 8 & 255


@compiled
def _count(flags: int) -> int:
    """Returns how many of a word's bytes are 1. The multiplication sums them in the fourth byte."""
    return flags * _ONES >> 24 & 255


@compiled
def _within(word: int, low: int, high: int) -> int:
    """Returns a 1 in each byte of a seat's word whose pawn is on a place from `low` to `high`."""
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
    return memory.FIRST_TRACK <= place <= memory.LAST_TRACK


@compiled
def _hop(m: Memory, row: int, pawn: int, place: int) -> int:
    return int(m[memory.HOPS + (row * 4 + (pawn >> 2)) * memory.PLACES + place])


@compiled
def _is_blocked(m: Memory, at: int, pawn: int, hop: int) -> bool:
    seat, itself = pawn >> 2, 1 << 8 * (pawn & 3)
    in_the_way = _within(m[at + seat], _target(hop), hop >> 16 & 255) & ~itself
    if hop >> 24:  # only a few rule sets let another colour block a move
        for later in range(1, 4):
            last = hop >> 16 + 8 * later & 255
            in_the_way |= _within(m[at + (seat + later & 3)], _target(hop), last)
    return in_the_way != 0


@compiled
def _land(m: Memory, at: int, pawn: int, hop: int) -> None:
    if on_track(_target(hop)):
        for seat in range(4):
            m[at + seat] &= ~(_within(m[at + seat], _target(hop), _end(hop)) * 255)
    _put(m, at, pawn, _end(hop))


@compiled
def copy_position(m: Memory, source: int, target: int) -> None:
    for offset in range(memory.POSITION):
        m[target + offset] = m[source + offset]


@compiled
def _own(m: Memory, index: int) -> int:
    """Returns the number of the player's pawn for `index` 0 to 3, or the partner's for 4 to 7."""
    return int(((m[NOW + TURN] ^ (index >> 2 << 1)) << 2) | (index & 3))


@compiled
def is_own_side(m: Memory, seat: int, other: int) -> bool:
    return seat == other or (m[TEAMS] != 0 and seat == other ^ 2)


@compiled
def _earlier_in_start(m: Memory, pawn: int) -> int:
    """Returns a 1 in the byte of each lower-numbered pawn of the same colour that is in Start."""
    return _within(m[NOW + (pawn >> 2)], START, START) & (1 << 8 * (pawn & 3)) - 1


@compiled
def _is_twin(m: Memory, pawn: int, source: int) -> bool:
    """Returns whether to skip a pawn in Start. They are identical, so only the first moves."""
    return source == START and _earlier_in_start(m, pawn) != 0


@compiled
def _add_counted(m: Memory, count: int, card: int, kind: int) -> int:
    for row in range(m[memory.FIRST_ROWS + card], m[memory.FIRST_ROWS + card + 1]):
        for index in range(4 + 4 * m[TEAMS]):
            pawn = _own(m, index)
            source = place_of(m, NOW, pawn)
            hop = _hop(m, row, pawn, source)
            # Always write the move, but count it only if legal: a branch here is unpredictable.
            m[MOVES + count] = _encode(kind, pawn, hop, 0, 0)
            count += (hop != 0) & ~_is_blocked(m, NOW, pawn, hop) & ~_is_twin(m, pawn, source)
    return count


@compiled
def _opponents_are_out(m: Memory) -> bool:
    out = 0
    for seat in range(4):
        if not is_own_side(m, seat, m[NOW + TURN]):
            out |= _within(m[NOW + seat], memory.FIRST_TRACK, memory.LAST_TRACK)
    return out != 0


@compiled
def _is_meeting_blocked(m: Memory, kind: int, pawn: int, other: int, hop: int) -> bool:
    copy_position(m, NOW, TRIAL)
    if kind == memory.SWITCH:  # blocking is checked after the two pawns have changed places
        _put(m, TRIAL, other, place_of(m, NOW, pawn))
    return _is_blocked(m, TRIAL, pawn, hop)


@compiled
def _add_meetings(m: Memory, count: int, kind: int, pawn: int, partners: bool) -> int:
    """Adds a move onto each opposing pawn on the track or, if `partners`, each partner's pawn."""
    seat, row = pawn >> 2, memory.SWITCH_ROW if kind == memory.SWITCH else memory.SORRY_ROW
    for other in range(16):
        is_wanted = other >> 2 == seat ^ 2 if partners else not is_own_side(m, other >> 2, seat)
        hop = _hop(m, row, pawn, place_of(m, NOW, other))
        is_wanted &= hop != 0
        if hop >> 16 and is_wanted:
            is_wanted = not _is_meeting_blocked(m, kind, pawn, other, hop)
        m[MOVES + count] = _encode(kind, pawn, hop, other if kind == memory.SWITCH else 0, 0)
        count += is_wanted
    return count


@compiled
def _add_sorries(m: Memory, count: int, kind: int) -> int:
    first, partners = count, m[TEAMS] != 0 and not _opponents_are_out(m)
    for index in range(4 + 4 * m[TEAMS]):
        pawn = _own(m, index)
        if place_of(m, NOW, pawn) == START and not _is_twin(m, pawn, START):
            count = _add_meetings(m, count, kind, pawn, partners)
    bumps = count
    if m[memory.BUMP_FIRST] and bumps > first:
        return count
    # Add the Sorry! card's moves of forward 4, except any that duplicate one of the bumps.
    for four in range(bumps, _add_counted(m, count, memory.SORRY, kind)):
        is_new = True
        for bump in range(first, bumps):
            is_new &= m[MOVES + bump] != m[MOVES + four]
        m[MOVES + count] = m[MOVES + four]
        count += is_new
    return count


@compiled
def _add_switches(m: Memory, count: int) -> int:
    partners = (
        count == 0 and m[TEAMS] != 0 and m[memory.PARTNER_SWITCH] != 0 and not _opponents_are_out(m)
    )
    for index in range(4 if partners else 4 + 4 * m[TEAMS]):
        pawn = _own(m, index)
        if on_track(place_of(m, NOW, pawn)):
            count = _add_meetings(m, count, memory.SWITCH, pawn, partners)
    return count


@compiled
def _try_split(m: Memory, at: int, a: int, hop_a: int, b: int, hop_b: int) -> bool:
    copy_position(m, NOW, at)
    if _is_blocked(m, at, a, hop_a):
        return False
    _land(m, at, a, hop_a)
    if place_of(m, at, b) != place_of(m, NOW, b) or _is_blocked(m, at, b, hop_b):
        return False
    _land(m, at, b, hop_b)
    return True


@compiled
def _boards_differ(m: Memory) -> bool:
    """Returns whether the two trial boards differ, ignoring the order of each colour's pawns."""
    for pawn in range(16):
        place, seat = place_of(m, TRIAL, pawn), pawn >> 2
        in_one = _count(_within(m[TRIAL + seat], place, place))
        if in_one != _count(_within(m[memory.OTHER + seat], place, place)):
            return True
    return False


@compiled
def _add_split(m: Memory, count: int, a: int, hop_a: int, b: int, hop_b: int) -> int:
    from_a, to_a, end_a = place_of(m, NOW, a), _target(hop_a), _end(hop_a)
    from_b, to_b, end_b = place_of(m, NOW, b), _target(hop_b), _end(hop_b)
    m[MOVES + count] = _encode(memory.SPLIT, a, hop_a, b, hop_b)
    if not (
        to_a <= from_b <= end_a or to_b <= from_a <= end_b or (to_a <= end_b and to_b <= end_a)
    ):
        return count + (not (_is_blocked(m, NOW, a, hop_a) or _is_blocked(m, NOW, b, hop_b)))
    forward = _try_split(m, TRIAL, a, hop_a, b, hop_b)
    count += forward
    if _try_split(m, memory.OTHER, b, hop_b, a, hop_a) and (not forward or _boards_differ(m)):
        m[MOVES + count] = _encode(memory.SPLIT, b, hop_b, a, hop_a)
        count += 1
    return count


@compiled
def _add_splits(m: Memory, count: int, whole: int) -> int:
    pawns = 4 + 4 * m[TEAMS]
    for index in range(pawns):
        a = _own(m, index)
        from_a = place_of(m, NOW, a)
        if not _hop(m, memory.SPLITTER_ROW, a, from_a) or _is_twin(m, a, from_a):
            continue
        for later in range(index + 1, pawns):
            b = _own(m, later)
            from_b = place_of(m, NOW, b)
            twins = from_a == START and from_b == START and a >> 2 == b >> 2
            is_spare = from_b == START and _count(_earlier_in_start(m, b)) > twins
            if is_spare or not _hop(m, memory.SPLITTER_ROW, b, from_b):
                continue
            seen_home = False
            for part in range(whole // 2 if twins else whole - 1):
                hop_a = _hop(m, memory.PART_ROWS + part, a, from_a)
                hop_b = _hop(m, memory.PART_ROWS + whole - 2 - part, b, from_b)
                both_home = _target(hop_a) == HOME and _target(hop_b) == HOME
                if hop_a and hop_b and not (both_home and seen_home):
                    count = _add_split(m, count, a, hop_a, b, hop_b)
                seen_home |= both_home
    return count


@compiled
def list_moves(m: Memory, card: int) -> int:
    """Writes the legal moves of the position in play at `MOVES`, and returns how many there are."""
    is_sorry = card == memory.SORRY
    count = _add_sorries(m, 0, memory.STEP) if is_sorry else _add_counted(m, 0, card, memory.STEP)
    if m[memory.SPLITS + card]:
        count = _add_splits(m, count, m[memory.SPLITS + card])
    forced, keeps = count > 0, is_sorry and m[memory.CAN_KEEP] != 0
    if m[memory.SWITCHES + card]:
        count = _add_switches(m, count)
        if m[memory.MUST_SWITCH]:
            forced |= count > 0 and _opponents_are_out(m)
    if m[NOW + memory.SAVED + m[NOW + TURN]] and not is_sorry:
        count = _add_sorries(m, count, memory.SAVED_STEP)
    m[MOVES + count] = memory.KEEP if keeps else memory.PASS
    return count + (keeps | (not forced))


@compiled
def play(m: Memory, at: int, card: int, move: int) -> bool:
    """Plays a legal move on the position at `at`, and returns whether it wins the game."""
    kind, pawn, hop, second = move & 255, move >> 8 & 255, move >> 16, move >> 32 & 255
    seat = m[at + TURN]
    if kind == memory.SWITCH:
        source = place_of(m, at, pawn)
        _put(m, at, second, source)
        _land(m, at, pawn, hop)
        others_hop = _hop(m, memory.SWITCHED_ROW, second, source)
        if _end(others_hop) != source and place_of(m, at, second) == source:
            _land(m, at, second, others_hop)
    elif kind < memory.PASS:
        _land(m, at, pawn, hop)
        if kind == memory.SPLIT:
            _land(m, at, second, move >> 40)
    m[at + memory.SAVED + seat] += (kind == memory.KEEP) - (kind == memory.SAVED_STEP)
    if m[at + seat] == _ALL_HOME and m[at + (seat ^ 2 * m[TEAMS])] == _ALL_HOME:
        return True
    again = m[memory.AGAIN + card * memory.KINDS + kind]
    m[at + TURN] = seat if again else m[memory.FOLLOWING + seat]
    return False
