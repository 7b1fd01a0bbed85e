"""Getting the runtime, from a file server of our own in place of Pyodide's."""

from hashlib import sha256
from zipfile import ZipFile

import pytest

from byhand.browser import runtime
from byhand.browser.runtime import Runtime, Wheel
from byhand.errors import InputError
from static_host import hosting

NAME, DATA = "pyodide.mjs", b"export const loadPyodide = 1;"
WHEEL = "tiny-1.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl"


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A folder with a runtime of one file and one wheel, which are pinned. The cache is empty."""
    folder = tmp_path / "package"
    folder.mkdir()
    (folder / NAME).write_bytes(DATA)
    with ZipFile(folder / WHEEL, "w") as wheel:
        wheel.writestr(
            "tiny-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1.0"
        )
        wheel.writestr("tiny-1.0.dist-info/WHEEL", "Wheel-Version: 1.0")
    hash = sha256((folder / WHEEL).read_bytes()).hexdigest()
    monkeypatch.setattr(runtime, "HASHES", {NAME: sha256(DATA).hexdigest()})
    monkeypatch.setattr(runtime, "WHEELS", {"tiny": Wheel("1.0", hash)})
    monkeypatch.setenv("BYHAND_CACHE", str(tmp_path / "cache"))
    return folder


@pytest.fixture
def host(package, monkeypatch):
    with hosting(package) as host:
        monkeypatch.setenv("BYHAND_PYODIDE_URL", host.address)
        monkeypatch.setenv("PIP_FIND_LINKS", host.address)
        yield host


def test_it_is_downloaded_once(host, package):
    whole = DATA, (package / WHEEL).read_bytes()
    assert not runtime.is_cached()
    assert (Runtime().file(NAME), Runtime().wheel("tiny")) == whole
    host.is_up = False
    assert runtime.is_cached()
    assert (Runtime().file(NAME), Runtime().wheel("tiny")) == whole


def test_a_damaged_cache_is_filled_again(host):
    Runtime().file(NAME)
    (runtime.cache_folder() / NAME).write_bytes(DATA[:5])
    assert Runtime().file(NAME) == DATA


@pytest.mark.parametrize("is_given", [False, True])
def test_another_file_than_the_pinned_one_is_refused_and_not_kept(host, package, is_given):
    (package / NAME).write_bytes(DATA + b" ")
    with pytest.raises(InputError, match="its hash differs"):
        Runtime(package if is_given else None).file(NAME)
    assert not (runtime.cache_folder() / NAME).exists()


def test_with_no_network_the_error_says_so_and_names_the_option(host):
    host.is_up = False
    with pytest.raises(InputError, match=r"no network.*--runtime DIR"):
        Runtime().file(NAME)
    with pytest.raises(InputError, match=r"no network.*--runtime.*\npip download tiny==1.0"):
        Runtime().wheel("tiny")


def test_a_folder_needs_no_network(package, tmp_path):
    assert Runtime(package).file(NAME) == DATA
    assert Runtime(package).wheel("tiny") == (package / WHEEL).read_bytes()
    with pytest.raises(InputError, match=r"There is no pyodide\.mjs in"):
        Runtime(tmp_path).file(NAME)
