"""Runs the `sorry-rules` command as `python -m sorry_rules`."""

from sorry_rules.cli import main

if __name__ == "__main__":
    main()
