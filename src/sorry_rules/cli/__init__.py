"""The `sorry-rules` command line, built on click.

`main` is the entry point. It calls `app`, which loads the requested command from `commands/` and
turns errors into exit statuses. The other modules hold what the commands share:

- `options` and `check_options` define the common options.
- `inputs` and `outputs` handle the files that commands read and write.
- `terminal`, `move_lists` and `workbook` format the results.
- `streams` and `signals` deal with closed streams, Ctrl-C and other signals.
- `executors` and `worker_pool` run work in other processes or on a Dask cluster.
- `playing/` is the interactive game behind `play`.
"""

import sys
from typing import NoReturn

from sorry_rules.cli.streams import print_last_words

INTERRUPTED = 130


def main() -> NoReturn:
    """Runs `sorry-rules` with the arguments in `sys.argv`, and exits with its status."""
    try:
        from sorry_rules.cli.app import run  # imported here to catch a Ctrl-C while click loads

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        print_last_words("interrupted")
        status = INTERRUPTED
    sys.exit(status)
