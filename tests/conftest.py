import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import settings

from helpers import missing

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


# No test may reach another machine. Nothing is found at this address, and pip is given no index.
os.environ["BYHAND_PYODIDE_URL"] = "file:///no-pyodide-here/"
os.environ["PIP_NO_INDEX"] = "1"


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        missing(names[0])
    return found


@pytest.fixture(scope="session")
def pdflatex():
    return _program("pdflatex")


@pytest.fixture(scope="session")
def pandoc():
    return _program("pandoc")


@pytest.fixture(scope="session")
def chromium():
    return _program("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def browser(chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture
def byhand(tmp_path):
    """Runs the command line in `tmp_path`, and checks its exit status."""

    def run(*arguments, status=0, **environment):
        done = subprocess.run(
            [sys.executable, "-m", "byhand", *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | {"BYHAND_DATA": str(tmp_path / "data")} | environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
