"""Stopping when asked to, without losing work."""

import signal


def stop_on_signals() -> None:
    """Make a kill or a hang-up act as Ctrl-C does."""
    for name in ("SIGTERM", "SIGHUP"):  # stop as for Ctrl-C: games are saved, and engines ended
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
