"""Everything that a release reads in a stored file, as JSON.

An old release's readings are stored beside its files, and today's must equal them. This module
therefore runs under every release, and uses only the public API.
"""

import json

from sorry_rules import Color, Game
from sorry_rules.conformance import check_answers, check_log
from sorry_rules.puzzles import load_puzzles


def _words(values):
    return " ".join(map(str, values))


def _moment(game):
    public = game.view(None).to_json()
    seated = [color for color in Color if color in game.state.players]
    reading = {
        "state": str(game.state),
        "ply": game.ply,
        "move": game.last_move and str(game.last_move),
        "hands": [_words(game.view(color).cards) for color in seated],
        "legal": _words(game.legal_moves()),
        "pile": public["pile_size"],
        "discards": _words(public["discards"]),
        # 1.0.0 has no event for an edit.
        "events": _words(each["kind"] for each in public["events"] if each["kind"] != "edited"),
    }
    if "version" in public:  # 1.0.0 has none of these
        reading |= {name: public[name] for name in ("version", "is_over", "places", "needs_card")}
        reading["pawn_ids"] = [_words(public["pawn_ids"][color]) for color in seated]
    return reading


def of_record(path):
    """The seed and meta, each moment of the game, and the next three moves if it can go on."""
    game = Game.load(path)
    readings = [{"seed": game.seed, "meta": dict(getattr(game, "meta", {}))}]
    readings += map(_moment, game.timeline())
    for _ in range(3):
        if game.legal_moves():
            game = game.play(game.legal_moves()[0])
            readings.append(_moment(game))
    return readings


def of_pack(path):
    fields = "id kind state difficulty horizon goal move rule chance chapter title note"
    return [
        {name: str(getattr(puzzle, name)) for name in fields.split() if getattr(puzzle, name, None)}
        | {name: _words(getattr(puzzle, name)) for name in ("cards", "solution", "themes")}
        | {"chances": {str(move): str(chance) for move, chance in puzzle.chances.items()}}
        for puzzle in load_puzzles(path)
    ]


def of_report(report):
    """What was read and found wrong. The diagnosis is left out, since a release may improve it."""
    fields = "cases correct verdict declared_rules wrong_cases right_case_keys"
    return [{name: report[name] for name in fields.split() if name in report}]


READERS = {
    "record": of_record,
    "pack": of_pack,
    "log": lambda path: of_report(check_log(path).to_json()),
    "corpus": lambda path: of_report(check_answers(path).to_json()),
}


def readings_of(path):
    """A file's name starts with its kind, as in `record-hand.json`."""
    return json.loads(json.dumps(READERS[path.stem.partition("-")[0]](path)))
