from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.browser import tours
from tests.browser.learning import Learner
from tests.browser.pages import assert_accessible

DESKTOP, PHONE = {"width": 1000, "height": 640}, {"width": 340, "height": 640}


@pytest.mark.parametrize("tour", [tours.first_lesson, tours.modes, tours.menus])
def test_every_screen_is_accessible_and_fits_in_both_themes_widths_and_languages(new_page, services, tour):
    page = new_page(tours.preferences(tour), reduced_motion="reduce", device_scale_factor=0.5)
    for screen, on_phone in zip(tour(Learner(page, services)), cycle(["ko", "es"])):
        for viewport, scheme, language in [(PHONE, "dark", on_phone), (DESKTOP, "light", "en")]:
            page.set_viewport_size(viewport)
            page.emulate_media(color_scheme=scheme)
            page.locator("header select").select_option(language, force=True)
            expect(page.locator("html")).to_have_attribute("lang", language)
            print(screen, scheme)
            assert_accessible(page)
            assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], screen


def test_a_signs_name_stays_text(page, services):
    name = "<img src=x onerror=alert(1)>"
    original = services.library.open("ksl-basics")
    with services.library.create("50% #1 수어", "<b>mine</b>") as editor:
        editor.add_clip(name, original.clip(original.signs[0].takes[0]))
    page.goto("/courses")
    page.get_by_role("link", name="<b>mine</b>").click()
    page.get_by_role("link", name="Continue").click()
    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator("main img")).to_have_count(0)


def test_a_second_visit_loads_from_the_cache(page):
    page.goto("/learn/ksl-basics/study")
    expect(page.locator(".sign-viewer[aria-busy=false]")).to_be_visible()
    page.goto("/learn/ksl-basics/study?again")
    expect(page.locator(".sign-viewer[aria-busy=false]")).to_be_visible()
    sizes = page.evaluate("performance.getEntriesByType('resource').map((each) => [each.name, each.transferSize])")
    files = {name: size for name, size in sizes if "/api/" not in name}
    assert len(files) > 5
    assert {name: size for name, size in files.items() if size > 1000} == {}
