"""Opening a page in Firefox and WebKit. No test drives these, so the page checks itself."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from helpers import missing


@contextmanager
def _running(command, home):
    process = subprocess.Popen(
        command, env=os.environ | {"HOME": str(home)}, start_new_session=True
    )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def in_firefox(address, home):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or missing("firefox-esr")
    # What Firefox would send to its makers goes to our own server instead, which refuses it.
    proxy = {"type": 1, "failover_direct": False, "allow_bypass": False}
    for scheme in ("http", "ssl"):
        proxy |= {scheme: "127.0.0.1", f"{scheme}_port": urlsplit(address).port}
    settings = {f"network.proxy.{name}": value for name, value in proxy.items()} | {
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "network.trr.mode": 5,
        "dom.max_script_run_time": 0,
    }
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items())
    (home / "user.js").write_text("".join(lines), "utf-8")
    return _running([program, "--headless", "--no-remote", "--profile", home, address], home)


def in_webkit(address, home):
    found = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    program = next(found, None) or missing("webkit2gtk-driver")
    return _running([shutil.which("xvfb-run") or missing("xvfb"), "-a", program, address], home)
