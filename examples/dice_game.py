"""A variant of Sorry! that uses a die instead of the cards.

A roll moves one pawn forward by that number. Only a 1 or a 6 takes a pawn out of Start, and a 6
rolls again. Those are the only rules written here: `move_pawn` handles blocking, bumps, slides and
the exact count into Home.
"""

import random
from collections.abc import Iterator
from contextlib import suppress

from sorry_rules import IllegalMoveError, PawnMove, State, Zone, initial_state, move_pawn


def choices(state: State, roll: int) -> Iterator[PawnMove]:
    """Yields each move that the player can make with a roll."""
    for source in dict.fromkeys(state.pawns(state.turn)):
        if source == Zone.START and roll not in (1, 6):
            continue
        with suppress(IllegalMoveError):  # skip a pawn that cannot move that far
            yield move_pawn(state, state.turn, source, roll)


def take_turn(state: State, roll: int, rng: random.Random) -> State:
    """Plays a random move, prints what happens, and returns the position for the next roll."""
    if options := list(choices(state, roll)):
        chosen = rng.choice(options)
        print(f"{state.turn} rolls {roll}:", *(event.to_json()["kind"] for event in chosen.events))
        state = chosen.state
    else:
        print(f"{state.turn} rolls {roll}: no move")
    return state if state.is_over or roll == 6 else state.replace(turn=state.next_player)


def main() -> None:
    rng = random.Random(1)
    state = initial_state(3, rules="classic")
    while not state.is_over:
        state = take_turn(state, rng.randint(1, 6), rng)
    print(state)


if __name__ == "__main__":
    main()
