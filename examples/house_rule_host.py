"""A game host that applies a house rule, and sends each player their own view as JSON.

The house rule is that whoever brings a pawn Home earns a saved Sorry! card, if the deck has one
left. In this example, "sending" prints a line, and each "client" replies with its first legal move.
"""

import json

from sorry_rules import Game, InvalidStateError, ReachedHome, View


def with_house_rule(game: Game) -> Game:
    earned = [event.color for event in game.events if isinstance(event, ReachedHome)]
    if not earned:
        return game
    state = game.state
    held = [color for color in state.players for _ in range(state.saved(color))]
    try:
        return game.with_state(state.replace(saved=held + earned))
    except InvalidStateError:  # the deck has no Sorry! card to spare
        return game


def send_views(game: Game) -> dict[str, str]:
    messages = {color: json.dumps(game.view(color).to_json()) for color in game.state.players}
    print(*messages.values(), sep="\n")
    return messages


def client(message: str) -> str:
    return str(View.from_json(json.loads(message)).legal_moves[0])


def main() -> None:
    game = Game.new(2, seed=7)  # a real host leaves the seed out
    messages = send_views(game)
    while not game.is_over:
        sender = game.state.turn
        game = game.play(client(messages[sender]), player=sender)
        messages = send_views(game)
        if (edited := with_house_rule(game)) is not game:
            game = edited
            messages = send_views(game)


if __name__ == "__main__":
    main()
