"""Handles the signals that stop a command, so that no work is lost.

Ctrl-C (SIGINT), `kill` (SIGTERM) and a closed terminal (SIGHUP) all raise `KeyboardInterrupt`,
which gives a command the chance to save its work. Signals often come in bursts: a closing terminal
sends several, and people press Ctrl-C repeatedly. So after the first signal, further ones are
ignored for long enough to finish saving.
"""

import atexit
import os
import signal
import time

from sorry_rules.cli.streams import point_at_null

_SECONDS_TO_SAVE = 5
_STANDARD_ERROR = 2
_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class _Stopper:
    """The handler of all three signals."""

    def __init__(self) -> None:
        self.deaf_until = 0.0
        self.had_terminal = False

    def __call__(self, number: int, frame: object) -> None:
        if self.had_terminal and not os.isatty(_STANDARD_ERROR):
            # The terminal has closed, so every message would now raise an error.
            point_at_null(_STANDARD_ERROR)
            self.had_terminal = False
        if time.monotonic() >= self.deaf_until:
            hold_signals()
            raise KeyboardInterrupt


_stopper = _Stopper()


def stop_on_signals() -> None:
    """Installs the handler, except for signals that are already ignored (as under nohup)."""
    _stopper.deaf_until, _stopper.had_terminal = 0.0, os.isatty(_STANDARD_ERROR)
    for number in _SIGNALS:
        if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
            signal.signal(number, _stopper)


def hold_signals() -> None:
    """Ignores the signals for a few seconds, because work is about to be saved.

    Call it inside the `try` that catches `KeyboardInterrupt`. If a signal arrives just before the
    call, the handler starts the same pause, so either way the saving is not interrupted.
    """
    _stopper.deaf_until = time.monotonic() + _SECONDS_TO_SAVE


@atexit.register
def _keep_the_exit_status() -> None:
    """Ignores the signals during shutdown.

    Python removes our handler as it exits, so a late signal would kill the process and change its
    exit status.
    """
    for number in _SIGNALS:
        if signal.getsignal(number) is _stopper:
            signal.signal(number, signal.SIG_IGN)
