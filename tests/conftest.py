import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

_PATIENT = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=75, derandomize=True, **_PATIENT)
settings.register_profile("full", max_examples=200, derandomize=True, **_PATIENT)
settings.register_profile("thorough", max_examples=5000, derandomize=False, **_PATIENT)

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    """The quick tests draw fewer examples. A run with the slow tests draws the full number."""
    usual = "quick" if config.getoption("markexpr") == "not slow" else "full"
    settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", usual))


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    """Marks what cannot carry a mark, such as the simulator's doctests, which compile it."""
    simulator = Path(__file__).parent.parent / "src/sorry_rules/sim"
    for item in items:
        if item.path.is_relative_to(simulator):
            item.add_marker(pytest.mark.slow)
        if item.path.parent.name == "properties":  # these share one sample, drawn by Hypothesis
            item.add_marker(pytest.mark.hypothesis)


@pytest.fixture
def browser_page():
    """A page in the real Chromium. It must raise no error, and fetch nothing but its own file."""
    from playwright.sync_api import sync_playwright

    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert path, "install Chromium, or name it in $CHROMIUM"
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        page = browser.new_page(has_touch=True)
        errors, fetched = [], set()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("request", lambda request: fetched.add(request.url.partition("#")[0]))
        yield page
    assert errors == []
    assert len(fetched) == 1
