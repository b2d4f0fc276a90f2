"""The command line: the commands, and what they share."""

import sys
from typing import NoReturn

from sorry_rules.cli.streams import print_last_words

INTERRUPTED = 130


def main() -> NoReturn:
    """Run `sorry-rules`."""
    try:
        from sorry_rules.cli.app import run  # inside the try, for a Ctrl-C while click loads

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        print_last_words("interrupted")
        status = INTERRUPTED
    sys.exit(status)
