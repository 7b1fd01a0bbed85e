"""The browser sets the same problems as the desktop, and gives the same verdicts and marks."""

from pathlib import Path

import msgspec
import pytest

from byhand.authoring.bank import Bank
from byhand.browser.packing import python_files
from byhand.record.problem import LEVELS
from byhand.study.site.building import LIBRARIES
from byhand.study.site.contents import contents_for
from byhand.study.site.packed_code import late_libraries, site_code
from helpers import KINDS
from static_host import cached_runtime, hosting, write_files
from study.site import transcript

PAGE = b"""<!doctype html><script type="module">
import { startPython } from "./python.js";
window.python = startPython();
</script>"""

pytestmark = pytest.mark.sweep


@pytest.fixture(scope="module")
def both(browser, tmp_path_factory):
    """Calls a function of `transcript` in the browser and on the desktop."""
    folder, contents = tmp_path_factory.mktemp("packed"), contents_for((), ())
    code = site_code(contents, contents.bank())
    code["transcript.py"] = Path(transcript.__file__).read_bytes()
    files = python_files(cached_runtime(), code, LIBRARIES, late_libraries(code))
    write_files(folder, files | {"index.html": PAGE, "own.json": msgspec.json.encode(contents)})
    with hosting(folder) as host, browser.new_context() as context:
        page = context.new_page()
        page.goto(host.address)

        def call(name, *values):
            there = [f"transcript:{name}", "/packed/contents.json", *values]
            in_browser = page.evaluate("(values) => python.call(...values)", there)
            return in_browser, getattr(transcript, name)(folder / "own.json", *values)

        yield call


def check_same(in_browser, on_desktop):
    assert len(on_desktop) > 1
    for there, here in zip(in_browser, on_desktop, strict=True):
        assert there == here


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind(both, kind):
    check_same(*both("of_kind", kind, list(LEVELS), [1, 2]))


@pytest.mark.parametrize("quiz", Bank().quizzes)
def test_every_mock_exam(both, quiz):
    check_same(*both("of_exam", quiz, 1))
