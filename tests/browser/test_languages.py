"""The interface's languages."""

import re

from playwright.sync_api import expect

from tests.browser.learning import MEET, THANKS, Learner


def catalogues(page):
    loaded = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    return re.findall(r"/assets/(es|ko)-", " ".join(loaded))


def test_a_spanish_browser_is_taught_in_spanish_and_loads_no_other_catalogue(new_page, services):
    page = new_page({"sensor": "webcam", "pace": "relaxed"}, locale="es-MX", device_scale_factor=0.5)
    learner = Learner(page, services)
    learner.open("practice", THANKS)
    expect(learner.action("skip")).to_have_text("Saltar")
    expect(page.locator(".gloss")).to_have_text("thank you")  # the course has no Spanish
    learner.sign(MEET)
    learner.gets("wrong")
    hint = page.locator(".verdict p").first
    expect(hint).to_contain_text(re.compile("mano (izquierda|derecha)"))
    assert catalogues(page) == ["es"]

    page.locator("header").get_by_label("Idioma").select_option(label="한국어")
    expect(hint).to_contain_text(re.compile("왼손|오른손"))
    page.reload()
    expect(learner.action("skip")).to_have_text("건너뛰기")
    assert catalogues(page) == ["ko"]
