import subprocess
import sys
import time
from pathlib import Path

import pytest

from byhand import parallel

SCRIPT = """
import os, time
from byhand import parallel

def work(_):
    os.write(1, f"{os.getpid()}\\n".encode())
    time.sleep(60)

with parallel.using(parallel.Settings(2)):
    list(parallel.mapped(work, range(2), "", 1))
"""


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_workers_end_when_their_parent_is_killed():
    with subprocess.Popen([sys.executable, "-c", SCRIPT], stdout=subprocess.PIPE) as parent:
        workers = [int(parent.stdout.readline()) for _ in range(2)]
        parent.kill()
    for _ in range(300):
        if any(map(is_running, workers)):
            time.sleep(0.1)
    assert not any(map(is_running, workers))


def test_results_come_in_order_from_no_more_workers_than_windows_allows(monkeypatch):
    with parallel.using(parallel.Settings(2)):
        assert list(parallel.mapped(abs, range(-500, 0), "", 1)) == list(range(500, 0, -1))
    monkeypatch.setattr(parallel, "_in_workers", lambda work, items, cores: [cores])
    with parallel.using(parallel.Settings(256)):
        assert list(parallel.mapped(abs, range(500), "", 1)) == [61]
