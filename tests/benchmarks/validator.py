"""How long the default check takes, against engines that need a millisecond a case.

python -m tests.benchmarks.validator
"""

import subprocess
import sys
import time

from tests.commands import COMMAND

# The plain engine's own work counts towards its millisecond, and on crowded boards exceeds it.
ENGINE = """
import json, sys, time
from tests.conformance.faults import FAULTS
fault = FAULTS[sys.argv[1]]
for line in sys.stdin:
    due, request = time.perf_counter() + 0.001, json.loads(line)
    reply = {"rules": fault.rules, "id": request.get("id")}
    if request["op"] == "outcomes":
        reply["outcomes"] = fault.engine().outcomes(request["state"], request["card"])
    time.sleep(max(0, due - time.perf_counter()))
    print(json.dumps(reply), flush=True)
"""

if __name__ == "__main__":
    for name in ("no-slide-backward", "may-always-pass", "cannot-move-partner"):
        began = time.perf_counter()
        command = [*COMMAND, "check", "--", sys.executable, "-c", ENGINE, name]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        print(f"{time.perf_counter() - began:.1f} s  {done.stdout.splitlines()[-1][-60:]}")
