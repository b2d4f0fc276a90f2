"""The plain engine, or a faulty one, behind the adapter protocol.

Run it from the root of the repository: `python -m tests.conformance.serve --help`.
"""

import argparse
import json
import sys
import time

from tests.conformance.faults import FAULTS
from tests.conformance.plain_engine import Engine

OPS = ("outcomes", "try")


def read_arguments():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--rules",
        help="declare this rule set, and play it whatever a position names"
        " (default: declare the fault's or classic, and play what each position names)",
    )
    parser.add_argument("--fault", choices=FAULTS, metavar="NAME", help="a name in FAULTS")
    parser.add_argument("--ops", choices=OPS, nargs="+", default=["outcomes"])
    parser.add_argument(
        "--delay", type=float, default=0, metavar="SECONDS", help="wait before each case's reply"
    )
    return parser.parse_args()


def answer(engine, request, rules):
    state = request["state"] | {"rules": rules} if rules else request["state"]
    if request["op"] == "outcomes":
        return {"outcomes": engine.outcomes(state, request["card"])}
    after = engine.attempt(state, request["move"])
    return {"legal": True, "pawns": after["pawns"]} if after else {"legal": False}


def main():
    arguments = read_arguments()
    fault = FAULTS.get(arguments.fault)
    engine = fault.engine() if fault else Engine()
    for line in sys.stdin:
        request = json.loads(line)
        if request["op"] == "hello":
            reply = {
                "name": arguments.fault or "plain",
                "rules": arguments.rules or (fault.rules if fault else "classic"),
                "ops": arguments.ops,
            }
        elif request["op"] in arguments.ops:
            time.sleep(arguments.delay)
            reply = {"id": request["id"], **answer(engine, request, arguments.rules)}
        else:
            reply = {"id": request["id"], "error": f"the op {request['op']} was not declared"}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
