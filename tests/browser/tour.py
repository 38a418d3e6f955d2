"""A walk through every learner screen, which stops at each."""

from datetime import timedelta

from playwright.sync_api import expect
from sqlalchemy import select

from holosign.tutor.tables import Attempt
from tests.browser.learning import COLD, MEET, THANKS, letters_course


def tour(learner):
    """Yields each screen's name while it is shown. It needs a first start, at the relaxed pace."""
    page = learner.page

    def shown(selector):
        expect(page.locator(selector).first).to_be_visible()
        expect(page.locator("[aria-busy=true], .spinner")).to_have_count(0)

    def go(screen):
        page.locator("header nav a").first.click()
        page.locator(f".ways a[href$='/{screen}']").click()

    page.goto("/")
    shown("input[type=radio] >> nth=3")
    yield "welcome"
    page.locator(".card .primary").click()
    shown(".self-view")
    yield "framing"
    page.locator("main .primary").click()
    shown(".course")
    yield "courses"
    page.locator(f"a[href='/learn/{learner.course.name}']").click()
    shown(".ways")

    go("study")
    shown(".sign-viewer")
    yield "study"
    learner.open("practice", THANKS)
    shown(".sign-viewer")
    yield "practice"
    learner.sign(MEET)
    shown(".verdict")
    yield "practice-wrong"
    learner.sign(THANKS)
    learner.gets("right")
    shown(".verdict")
    yield "practice-right"
    learner.press("next")
    shown(".results")
    yield "summary"

    go("test")
    shown("[data-action=start]")
    yield "test-start"
    learner.press("start")
    learner.asked()
    page.locator(".actions .button").click()
    learner.webcam.hold(learner.clip(COLD).hands[0])
    shown("[data-action=resume]")
    yield "test-paused"
    learner.webcam.hold()

    with learner.services.database.writing() as session:
        for attempt in session.scalars(select(Attempt)):
            attempt.at -= timedelta(1)
    page.locator("header nav a").first.click()
    shown(".ways")
    yield "home"
    for screen, selector in {"review": ".live-hands", "quiz": ".answers", "progress": ".standing"}.items():
        go(screen)
        shown(selector)
        yield screen
    go("free")
    for count, sign in enumerate([MEET, THANKS], 1):
        learner.sign(sign)
        expect(page.locator(".captions span")).to_have_count(count)
    yield "free"
    go("find")
    shown(".words")
    yield "find"
    page.locator(".finder a").click()
    learner.sign(COLD)
    shown(".sign-viewer")
    yield "lookup"

    page.locator("a[href='/help']").click()
    shown(".topics")
    yield "help"
    page.locator("a[href='/survey']").click()
    learner.press("start")
    learner.press("4")
    shown("[data-action=back]")
    yield "survey"
    page.locator("a[href='/settings']").click()
    shown(".danger")
    yield "settings"
    page.locator(".danger").click()
    shown("dialog")
    yield "erase"

    page.goto(f"/learn/{letters_course(learner.services.library, 'CATB')}/spelling")
    learner.press("start")
    learner.press("show")
    shown(".sign-viewer")
    yield "spelling"
