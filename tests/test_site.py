"""The manual builds as a site, with every public name and no broken link."""

import re
import subprocess
import sys
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest

from tests.commands import ROOT

pytestmark = pytest.mark.slow


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links = {""}, set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.ids.update(value for name, value in attrs if name == "id")
        self.links.update(value for name, value in attrs if name in ("href", "src"))


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "sphinx", "-qW", "docs", site], cwd=ROOT, check=True)
    return {path: Page(path) for path in site.glob("*.html")}


def test_every_link_within_the_site_leads_somewhere(pages):
    assert {path.stem for path in pages} >= {path.stem for path in (ROOT / "docs").glob("*.md")}
    for path, page in pages.items():
        for link in (each for each in map(urlsplit, page.links) if not each.scheme):
            target = path.parent / link.path if link.path else path
            assert target.exists(), (path.name, link)
            assert not link.fragment or unquote(link.fragment) in pages[target].ids, (
                path.name,
                link,
            )


def test_the_reference_has_every_public_name(pages):
    (reference,) = (page for path, page in pages.items() if path.name == "reference.html")
    surface = (ROOT / "tests/surface.txt").read_text(encoding="utf-8")
    names = {
        f"{module}.{name}" for module, name in re.findall(r"^(sorry\S*?):(\w+)", surface, re.M)
    }
    assert len(names) > 100
    assert names - {id.removeprefix("module-") for id in reference.ids} == set()
