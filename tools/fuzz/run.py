"""Fuzz one parser with atheris: only our own errors may come out."""

import contextlib
import sys
import tempfile
from pathlib import Path


def main(name, *flags):
    import atheris

    with atheris.instrument_imports(include=["sorry_rules"]):
        from sorry_rules import SorryError
        from tools.fuzz import parsers
        from tools.fuzz.seeds import SEEDS

    def attempt(data):
        with contextlib.suppress(SorryError):
            parse(data)

    parse, folder = getattr(parsers, name), tempfile.mkdtemp()
    for number, seed in enumerate(SEEDS[parse]):
        Path(folder, str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], folder, f"-artifact_prefix={folder}/", *flags], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
