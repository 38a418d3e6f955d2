"""What the tests of the teacher's screens share."""

from playwright.sync_api import expect

from tests.browser import pages

_PREFER = """(chosen) => {
  for (const [name, value] of Object.entries(chosen)) {
    const key = `holosign.v1.${name}`;
    localStorage.setItem(key, JSON.stringify(value));
    dispatchEvent(new StorageEvent("storage", { key }));
  }
}"""


def assert_presentable(page):
    """Accessible and no wider than the window: as it stands, and then dark, in Korean, on a phone."""
    size = page.viewport_size
    for language, theme, window in [("en", "light", size), ("ko", "dark", {"width": 360, "height": 700})]:
        page.set_viewport_size(window)
        page.evaluate(_PREFER, {"language": language, "theme": theme})
        expect(page.locator("html")).to_have_attribute("lang", language)
        pages.assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= window["width"]
    page.set_viewport_size(size)
    page.evaluate(_PREFER, {"language": "en", "theme": "light"})
    expect(page.locator("html")).to_have_attribute("lang", "en")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def choose(page, button, files):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files(files)


def drop(page, path):
    """As from a file manager, folders included."""
    session, dragged = page.context.new_cdp_session(page), {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 300, "data": dragged})
