"""The wheel runs unchanged under Pyodide, which is CPython compiled for the browser."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import attr
import attrs
import pytest

from tests.commands import ROOT, python

pytestmark = pytest.mark.slow

PYODIDE = "pyodide@0.27.7"  # runs on Node 18 and 20

GAME = """
import json
import sys

import sorry_rules
from sorry_rules import Game, render
from sorry_rules.bots import make_bot

bot = make_bot("greedy", seed=1)
game = Game.new(3, rules="classic", seed=1).skip()
while not game.is_over:
    game = game.play(bot.choose(game.view(game.state.turn)))
game.save("game.json")
loaded = Game.load("game.json")
result = {
    "record": loaded.to_record(),
    "view": loaded.view("red").to_json(steps=True),
    "picture": render.svg(game.undo().state, move=game.last_move),
}
print(json.dumps({"platform": sys.platform, "file": sorry_rules.__file__, "result": result}))
"""

# Pyodide's own way to install a wheel fetches from a CDN, so the archives are unpacked directly.
RUNNER = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
for (const archive of process.argv.slice(2)) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(archive)), "zip", { extractDir });
}
pyodide.runPython(readFileSync(0, "utf8"));
"""


def build_wheel(folder):
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder]
    subprocess.run([*pip, ROOT], check=True, timeout=300)
    (wheel,) = folder.glob("*.whl")
    return wheel


def copy_attrs(folder):
    """An archive of this environment's attrs, with the metadata that it reads its version from."""
    site = Path(attrs.__file__).parent.parent
    packages = [Path(module.__file__).parent for module in (attr, attrs)]
    paths = [path for package in packages for path in package.rglob("*.py")]
    with zipfile.ZipFile(folder / "attrs.zip", "w") as archive:
        for path in [*paths, *site.glob("attrs-*.dist-info/METADATA")]:
            archive.write(path, path.relative_to(site))
    return folder / "attrs.zip"


def install_pyodide(folder):
    npm = shutil.which("npm")
    assert npm, "this test needs npm and node"
    flags = ["--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts"]
    subprocess.run([npm, "install", *flags, "--prefix", folder, PYODIDE], check=True, timeout=300)


def test_a_seeded_game_under_pyodide_is_the_same_as_under_cpython(tmp_path):
    install_pyodide(tmp_path)
    (tmp_path / "run.mjs").write_text(RUNNER, encoding="utf-8")
    command = ["node", "run.mjs", build_wheel(tmp_path), copy_attrs(tmp_path)]
    output = subprocess.check_output(command, input=GAME, text=True, cwd=tmp_path, timeout=300)

    there, here = json.loads(output), json.loads(python(GAME, cwd=tmp_path))
    assert there["platform"] == "emscripten"
    assert "site-packages" in there["file"]
    assert there["result"]["view"]["winners"]
    assert there["result"]["picture"].startswith("<svg")
    assert there["result"] == here["result"]
