"""What a student does on a page.

A click returns before the page that it asks for has come. Whatever a test did next would then
happen on the old page, or on a new one whose script has not run. So these wait for the new page.
"""


def opening(page, control):
    with page.expect_navigation():
        control.click()


def press(page, name):
    opening(page, page.get_by_role("button", name=name, exact=True))


def follow(page, name):
    opening(page, page.get_by_role("link", name=name, exact=True))


def enter(page):
    with page.expect_navigation():
        page.keyboard.press("Enter")
