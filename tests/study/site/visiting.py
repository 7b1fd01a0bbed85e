"""Building a site, and what a student does on it."""

from contextlib import closing, contextmanager
from pathlib import Path

from byhand.study.database import FILE, Database
from byhand.study.site.building import site_files, write_site
from byhand.study.site.contents import contents_for
from static_host import cached_runtime

PHONE = {"width": 375, "height": 700}


def build(out, *courses, banks=()):
    write_site(site_files(contents_for(courses, banks), cached_runtime()), out)
    return out


def wait_for_python(page):
    page.wait_for_selector("html[data-python=ready]", state="attached")


def wait_until_stored_for_offline(page):
    page.locator("footer", has_text="It works offline.").wait_for()


def opened(context, address):
    page = context.new_page()
    page.goto(address)
    wait_for_python(page)
    return page


@contextmanager
def replacing(page):
    """Wait, after the block, for the page that it asks for."""
    page.evaluate("document.querySelector('main').dataset.old = ''")
    yield
    page.wait_for_selector("main:not([data-old])")


def opening(page, control):
    with replacing(page):
        control.click()


def press(page, name):
    opening(page, page.get_by_role("button", name=name, exact=True).first)


def follow(page, name):
    opening(page, page.get_by_role("link", name=name, exact=True).first)


def fill_in(area, text):
    """Put the same text in every box, and pick the first of any options."""
    for box in area.locator("input[type=text]").all():
        box.fill(text)
    for options in area.locator(".options").all():
        options.locator("label").first.click()


def saved_file(page):
    follow(page, "Progress")
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save my progress").click()
    return Path(saving.value.path())


@contextmanager
def on_the_desktop(file, folder):
    folder.mkdir()
    (folder / FILE).write_bytes(file.read_bytes())
    with closing(Database(folder)) as database:
        yield database
