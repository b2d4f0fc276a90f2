"""`python -m sorry_rules`, which is the same as `sorry-rules`."""

from sorry_rules.cli import main

if __name__ == "__main__":
    main()
