"""The quick tests on a Windows build of Python, under Wine.

    python -m tools.wine [--folder FOLDER] [pytest's arguments]

It needs `wine` and `micromamba`. The first run builds the environment, outside the checkout.
Delete the folder to have it built again, as after a change to the dependencies.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
PYTHON_VERSION = "3.12"
PACKAGES = [
    f"{ROOT}[test]",
    "colorama",  # pip does not see what is required only on Windows
    "tzdata",
    "rpds-py==0.18.0",  # a release that loads under Wine 8
]
# pydantic does not load under Wine 8, which lacks bcryptprimitives.dll. Nor does resvg.
LEFT_OUT = [
    "--ignore=tests/notation/test_integrations.py",
    "--ignore=tests/render/test_png.py",
    "--deselect=tests/cli/test_show.py::test_a_png_is_written",
    "--deselect=tests/test_docs.py::test_the_python_examples_run[embedding.md]",
    "--deselect=tests/test_docs.py::test_the_python_examples_run[hosting.md]",
]


def windows_path(path):
    """Wine shows the whole file system as the drive Z."""
    return "Z:" + str(path).replace("/", "\\")


def environment(folder):
    python = folder / "python"
    return os.environ | {
        "WINEPREFIX": str(folder / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b",  # NumPy needs more of the C library than Wine 8 has
        "WINEPATH": ";".join(map(windows_path, [python, python / "Library/bin"])),
        "PYTHONPATH": windows_path(ROOT / "src"),  # the checkout, and not the installed copy
        "PYTHONDONTWRITEBYTECODE": "",  # without a cache, each child process takes seconds
        "PYTHONPYCACHEPREFIX": windows_path(folder / "bytecode"),
    }


def build(folder):
    def run(*command):
        # This machine's own Python would take the Windows paths for names in the checkout.
        subprocess.run(
            command, env=environment(folder) if command[0] == "wine" else None, check=True
        )

    python = folder / "python"
    folder.mkdir(parents=True, exist_ok=True)
    run("wine", "winecfg", "-v", "win10")
    run(
        *("micromamba", "create", "--yes", "--quiet", "--prefix", python, "--platform", "win-64"),
        *("--override-channels", "--channel", "conda-forge", f"python={PYTHON_VERSION}"),
    )
    (python / "DLLs/_wmi.pyd").unlink()  # optional, and it does not work under Wine
    # This pure Python package is published only as source, which pip refuses for another platform.
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--wheel-dir", folder, "font-roboto")
    run(
        *(sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--only-binary=:all:"),
        *("--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--find-links", folder),
        *("--target", python / "Lib/site-packages", *PACKAGES),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0], allow_abbrev=False)
    parser.add_argument("--folder", type=Path, default=CACHE / "sorry-rules-wine")
    options, for_pytest = parser.parse_known_args()
    folder = options.folder.resolve()
    finished = folder / "finished"
    for program in ["wine"] if finished.exists() else ["wine", "micromamba"]:
        if not shutil.which(program):
            parser.error(f"{program} is not installed")
    if not finished.exists():
        build(folder)
        finished.touch()
    os.chdir(ROOT)
    command = ["wine", str(folder / "python/python.exe"), "-m", "pytest", *LEFT_OUT, *for_pytest]
    # Python under Wine may fail to start if a standard stream is a file, so it gets pipes.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, env=environment(folder), **pipes) as tests:
        tests.stdin.close()
        while output := tests.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    sys.exit(tests.returncode)


if __name__ == "__main__":
    main()
