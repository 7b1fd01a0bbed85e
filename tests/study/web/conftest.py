from threading import Thread

import pytest
from playwright.sync_api import expect

from byhand.serving.server import Server
from byhand.study.web.app import create_app

# As long as Playwright gives a click. It is reached only when a test fails.
expect.set_options(timeout=30_000)


@pytest.fixture
def client(drill):
    return create_app(drill).test_client()


@pytest.fixture
def address(drill):
    server = Server(create_app(drill), port=0)
    thread = Thread(target=server.run)
    thread.start()
    yield server.address
    server.stop()
    thread.join()


@pytest.fixture
def site(page, address):
    """The start page in Chromium. A script's error or a request to anywhere else fails the test."""
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
    page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
    page.goto(address)
    yield page
    assert not faults
