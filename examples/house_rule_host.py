"""A game host that has a house rule, and sends each player their own view as JSON.

The house rule is that whoever brings a pawn Home earns a saved Sorry! card, if the deck has one
left. In this example, "sending" prints a line, and each "client" replies with its first legal move.
"""

import json
from typing import Any

from sorry_rules import Game, HouseRule, Move, ReachedHome, State, events


def earn_a_sorry(before: State, move: Move, state: State) -> State:
    held = [color for color in state.players for _ in range(state.saved(color))]
    earned = [event.color for event in events(before, move) if isinstance(event, ReachedHome)]
    return state.replace(saved=(held + earned)[: state.rules.deck["sorry"]])


def send_views(game: Game) -> dict[str, str]:
    messages = {color: json.dumps(game.view(color).to_json()) for color in game.state.players}
    print(*messages.values(), sep="\n")
    return messages


def client(message: str) -> dict[str, Any]:
    view = json.loads(message)
    return {"move": view["legal_moves"][0], "version": view["version"]}


def main() -> None:
    rule = HouseRule("Home earns a Sorry!", after=earn_a_sorry)
    game = Game.new(2, seed=7, house_rules=[rule])  # a real host leaves the seed out
    messages = send_views(game)
    while not game.is_over:
        sender = game.state.turn
        reply = client(messages[sender])
        game = game.submit(sender, reply["move"], version=reply["version"])
        messages = send_views(game)


if __name__ == "__main__":
    main()
