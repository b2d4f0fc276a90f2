"""The command line: the commands, and what they share."""

import sys
from typing import NoReturn

INTERRUPTED = 130


def main() -> NoReturn:
    """Run `sorry-rules`."""
    try:
        from sorry_rules.cli.app import run  # inside the try, for a Ctrl-C while click loads

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        status = INTERRUPTED
    sys.exit(status)
