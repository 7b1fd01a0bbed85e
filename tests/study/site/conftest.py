import pytest
from playwright.sync_api import expect

from static_host import hosting
from study.site.visiting import PHONE, build

# Python takes some seconds to start. This is reached only when a test fails.
expect.set_options(timeout=120_000)


@pytest.fixture(scope="session")
def course_site(tmp_path_factory):
    """The folder of a site for one week."""
    return build(tmp_path_factory.mktemp("site"), "mlt-week-3")


@pytest.fixture
def host(course_site):
    with hosting(course_site) as host:
        yield host


@pytest.fixture
def phone(browser):
    """A browser's profile. A script's error or a request to another host fails the test."""
    faults = []
    own = ("http://127.0.0.1:", "blob:")
    with browser.new_context(viewport=PHONE) as context:
        context.set_default_timeout(120_000)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        context.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        yield context
    assert not faults
