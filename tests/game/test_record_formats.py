import json
from pathlib import Path

import pytest

from sorry_rules import Card, Game, NotationError, SorryError
from tests.schemas import SCHEMAS, valid

RECORDS = Path(__file__).parent / "records"
HOSTED, MANUAL = RECORDS / "format-2-hosted.json", RECORDS / "format-2-manual-teams.json"
HOUSE = RECORDS / "format-3-house-rules.json"
GAME = Game.new(3, seed=1)


def data_of(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", sorted(RECORDS.glob("*.json")), ids=lambda path: path.stem)
def test_a_sample_is_written_back_whole_at_the_newest_format(path):
    old, game = data_of(path), Game.load(path)
    assert path.name.startswith(f"format-{old['format']}-")
    written = valid("record", json.loads(game.to_record()))
    assert written == old | {"format": 3, "version": old.get("version", len(old["history"]))}


def test_the_samples_use_every_field_and_every_kind_of_entry():
    samples = [data_of(HOSTED), data_of(MANUAL), data_of(HOUSE)]
    assert {field for data in samples for field in data} == set(SCHEMAS["record"]["properties"])
    used = {field for data in samples for entry in data["history"] for field in entry}
    assert used == set(SCHEMAS["record"]["properties"]["history"]["items"]["properties"])


def test_the_hosted_sample_opens_with_its_places_ids_discards_and_meta():
    game = Game.load(HOSTED)
    assert (game.ply, game.version, game.is_over) == (3, 11, True)
    assert game.places == (("red",), ("yellow",), ("blue",), ("green",))
    assert game.pawn_ids == {"blue": ("start", "start", 26, 40), "yellow": (48, *["start"] * 3)}
    assert " ".join(game.view(None).to_json()["discards"]) == "8 sorry 4 5 sorry 3 8 1 3 4"
    assert game.meta == {"names": {"red": "Añá"}, "room": 7}


def test_the_manual_sample_opens_with_its_hands_and_its_winners():
    game = Game.load(MANUAL)
    assert (game.ply, game.version, game.winners) == (1, 12, ("red", "yellow"))
    assert game.undo().view("red").cards == (Card.FOUR, Card.TEN)
    assert game.timeline()[9].needs_card == "red"


def test_the_sample_with_house_rules_opens_without_them():
    game = Game.load(HOUSE)
    assert [(each.version, each.state.turn) for each in game.timeline()] == [(2, "red"), (5, "red")]
    assert game.state.pawns("yellow") == ("start",) * 4


def test_versions_that_do_not_rise_are_refused():
    data = data_of(HOUSE)
    data["history"][0]["restored"] = 1
    with pytest.raises(NotationError, match="versions must rise, but 1 does not"):
        Game.from_record(json.dumps(data))


def test_a_hosts_own_fields_in_format_2_are_still_ignored():
    data = data_of(HOSTED) | {"house_rules": "no hats", "restored": "yes"}
    data["history"][1]["result"] = 5
    assert Game.from_record(json.dumps(data)) == Game.load(HOSTED)


def test_a_hosts_own_fields_in_format_1_are_still_ignored():
    data = json.loads(GAME.to_record()) | {"format": 1, "meta": 5, "deck": "blue", "version": "x"}
    assert Game.from_record(json.dumps(data)) == GAME


@pytest.mark.parametrize(
    ("index", "change", "words"),
    [
        (0, {"skip": "blue"}, "it is red's turn"),
        (0, {"skip": 5}, "skip must be a string"),
        (0, {"drew": []}, "a card is due"),
        (2, {"move_pawn": {"color": "blue", "source": "21", "by": 6}}, "blue from 21 by 6"),
        (2, {"move_pawn": {"color": "blue"}}, "source"),
        (3, {"resign": "purple"}, "purple"),
        (9, {"play_on": False}, "play_on must be true"),
        (9, {"play_on": "no"}, "play_on must be"),
    ],
)
def test_a_damaged_entry_is_refused_with_its_place(index, change, words):
    data = data_of(HOSTED)
    data["history"][index] |= change
    with pytest.raises(SorryError, match=rf"in the record, at the \w+ after ply \d: .*{words}"):
        Game.from_record(json.dumps(data))


@pytest.mark.parametrize("field", ["deck", "discards", "dealing", "meta", "version"])
def test_a_damaged_field_is_refused(field):
    with pytest.raises(NotationError, match=field):
        Game.from_record(json.dumps(data_of(HOSTED) | {field: 1.5}))


def test_a_lost_entry_is_noticed_even_if_it_changed_no_position():
    data = data_of(HOSTED)
    data["history"].pop()
    with pytest.raises(NotationError, match="cut short: it ends at version 10 of 11"):
        Game.from_record(json.dumps(data))
