"""An adapter that runs under every release. Its arguments name its faults."""

import json
import sys

from sorry_rules import outcomes, state_from_json, state_to_json


def reply(request, faults):
    if request["op"] == "hello":
        cards, seats = ["3", "7", "12"], [["red", "yellow"]]
        return {"name": "sample", "rules": "classic", "cards": cards, "seats": seats}
    state, card = state_from_json(request["state"]), request["card"]
    if "error" in faults and card == "7":
        return {"id": request["id"], "error": "not written yet"}
    if "short" in faults and card == "12":
        card = "8"
    if "long" in faults and card == "3":
        card = "5"
    return {"id": request["id"], "outcomes": list(map(state_to_json, outcomes(state, card)))}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(reply(json.loads(line), sys.argv[1:])), flush=True)
