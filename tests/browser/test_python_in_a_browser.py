"""Packed code runs in a browser's worker, from a plain file server."""

import pytest

from byhand.browser.packing import module_files, python_files
from static_host import cached_runtime, hosting, write_files

SAMPLE = b"""
import sys

def halved(numbers, data):
    from byhand.maths.exact import Q
    return {"halves": [str(Q(n) / 2) for n in numbers], "data": bytes(data)[::-1]}

def root(number):
    import sympy
    return str(sympy.sqrt(number))
"""
PAGE = b"""<!doctype html><script type="module">
import { startPython } from "./python/python.js";
window.fetched = [];
window.python = startPython({ onFetch: (name) => fetched.push(name) });
</script>"""


def test_a_module_comes_with_what_it_imports_and_no_more():
    files = module_files("byhand.answers.registry")
    assert {"byhand/answers/__init__.py", "byhand/maths/exact.py"} <= files.keys()
    assert not [name for name in files if "question_bank" in name or "authoring" in name]


@pytest.mark.sweep
def test_a_page_calls_python_and_a_late_library_comes_when_it_is_imported(tmp_path, browser):
    code = module_files("byhand.maths.exact") | {"sample.py": SAMPLE}
    write_files(tmp_path / "python", python_files(cached_runtime(), code, ["msgspec"], ["sympy"]))
    write_files(tmp_path, {"index.html": PAGE})
    with hosting(tmp_path) as host, browser.new_context() as context:
        page = context.new_page()
        page.goto(host.address)
        found = page.evaluate("python.call('sample:halved', [1, 4], new Uint8Array([1, 2]))")
        assert (found["halves"], list(found["data"])) == (["1/2", "2"], [2, 1])
        assert page.evaluate("fetched") == []
        assert page.evaluate("python.call('sample:root', 8)") == "2*sqrt(2)"
        assert page.evaluate("fetched") == ["sympy"]
        with pytest.raises(Exception, match="has no attribute 'lost'"):
            page.evaluate("python.call('sample:lost')")
