"""Calls as users write them, for `mypy --strict` to check."""

from sorry_rules import (
    Card,
    Color,
    Move,
    Square,
    State,
    Step,
    Zone,
    apply,
    initial_state,
    legal_moves,
    move_from_json,
    move_to_json,
    progress,
    scores,
    state_from_json,
    state_to_json,
)

by_color: dict[Color, list[Square]] = {Color.RED: [12, Zone.SAFE3], Color.BLUE: []}
by_text: dict[str, list[str]] = {"red": ["12"], "blue": []}
State.from_pawns(by_color, turn=Color.RED)
State.from_pawns({"red": [12, "safe3"], Color.BLUE: []}, rules="family", saved=["red"])
state = State.from_pawns(by_text, turn="red").replace(pawns=by_color).replace(pawns=by_text)
state = state.replace(turn="red", rules=state.rules).replace(pawns={"green": None, "red": [12]})
assert state.turn == "red"
assert state_from_json(state_to_json(state)) == state
for card in (7, "7", Card.SEVEN):
    apply(state, move_from_json(move_to_json(legal_moves(state, card)[0])))
apply(state, Move("red", 5, "step", [Step("red", 12, "17")]))
progress("red", "safe1")
assert state.rules.deck[7] + state.rules.deck["7"] > scores(state)["red"]
initial_state(["red", Color.GREEN], first="green")
