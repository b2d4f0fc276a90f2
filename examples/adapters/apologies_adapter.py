"""An adapter that lets `sorry-rules check` test the `apologies` library (0.4.2, on PyPI).

    sorry-rules check -- python examples/adapters/apologies_adapter.py

An adapter only translates between the protocol and the engine. The library itself lists the moves,
plays them and decides whose turn is next.
"""

import json
import sys

from apologies import Card, CardType, Character, Engine, GameMode, NoOpInputSource, PlayerColor

COLORS = {color.value.lower(): color for color in PlayerColor}
# The library takes a number of players, and seats that many of its colours in its own order.
SEATS = [list(COLORS)[:count] for count in (2, 3, 4)]


def place(position, square):
    """Moves a pawn to a square. The track is numbered as in the protocol, but Safety from 0."""
    if square == "start":
        position.move_to_start()
    elif square == "home":
        position.move_to_home()
    elif square.startswith("safe"):
        position.move_to_safe(int(square.removeprefix("safe")) - 1)
    else:
        position.move_to_square(int(square))


def square_of(position):
    if position.start:
        return "start"
    if position.home:
        return "home"
    return str(position.square) if position.safe is None else f"safe{position.safe + 1}"


def set_up(state):
    """Returns a new engine in the given position, with the turn started."""
    characters = [Character(name, NoOpInputSource()) for name in state["pawns"]]
    engine = Engine(GameMode.STANDARD, characters, first=COLORS[state["turn"]])
    for name, squares in state["pawns"].items():
        for pawn, square in zip(engine.game.players[COLORS[name]].pawns, squares, strict=True):
            place(pawn.position, square)
    engine.next_turn()
    return engine


def play(state, move):
    engine = set_up(state)  # a move mutates the engine, so each move gets a new one
    color = COLORS[state["turn"]]
    turn_is_done = engine.execute_move(color, move)
    if turn_is_done:
        color, _ = engine.next_turn()
    pawns = {
        name: [square_of(pawn.position) for pawn in engine.game.players[COLORS[name]].pawns]
        for name in state["pawns"]
    }
    return {"pawns": pawns, "turn": color.value.lower()}


def outcomes(state, card):
    engine = set_up(state)
    if engine.completed:  # a finished game has no moves, as in Engine.play_next
        return []
    view = engine.game.create_player_view(COLORS[state["turn"]])
    drawn = Card("drawn", CardType("A" if card == "sorry" else card))
    _, moves = engine.construct_legal_moves(view, drawn)
    return [play(state, move) for move in moves]


def main():
    for line in sys.stdin:
        request = json.loads(line)
        if request["op"] == "hello":
            reply = {"name": "apologies", "rules": "classic", "seats": SEATS}
        else:
            reply = {"id": request["id"], "outcomes": outcomes(request["state"], request["card"])}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
