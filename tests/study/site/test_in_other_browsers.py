"""The main path in Firefox and WebKit: an early answer, a reload offline, and a mock exam."""

import shutil
from pathlib import Path

import pytest

from other_browsers import in_firefox, in_webkit
from static_host import hosting


@pytest.mark.sweep
@pytest.mark.parametrize("opened_in", [in_firefox, in_webkit])
def test_the_main_path(course_site, tmp_path, opened_in):
    folder = shutil.copytree(course_site, tmp_path / "host")
    shutil.copy(Path(__file__).with_name("main_path.html"), folder)
    with hosting(folder) as host, opened_in(host.address + "main_path.html", tmp_path):
        assert host.told.get(timeout=300) == "offline"
        assert host.told.get(timeout=300) == "done"
