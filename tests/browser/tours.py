"""Walks through every learner screen. Each yields a screen's name while that is shown."""

from datetime import timedelta

from playwright.sync_api import expect

from holosign.tutor.attempts import record
from holosign.tutor.tables import now
from tests.browser.learning import COLD, COURSE, MEET, THANKS, letters_course
from tests.tutor.records import START, attempt


def preferences(tour):
    return {"pace": "relaxed"} | ({} if tour is first_lesson else {"sensor": "webcam"})


def first_lesson(learner):
    page = learner.page
    page.goto("/")
    yield _shown(page, "welcome", "input[type=radio] >> nth=3")
    page.locator(".card .primary").click()
    yield _shown(page, "framing", ".self-view")
    page.locator("main .primary").click()
    yield _shown(page, "courses", ".course")
    page.locator(f"a[href='/learn/{COURSE}']").click()
    _go(page, "study")
    yield _shown(page, "study", ".sign-viewer")
    learner.press("try")
    asked = learner.asked()
    yield _shown(page, "practice", ".sign-viewer")
    learner.sign(MEET)
    yield _shown(page, "practice, wrong", "[data-verdict=wrong]")
    learner.sign(asked)
    yield _shown(page, "practice, right", "[data-verdict=right]")
    learner.press("next")
    yield _shown(page, "summary", ".results")


def modes(learner):
    page = learner.page
    _add_history(learner)
    learner.open("test")
    yield _shown(page, "test, start", "[data-action=start]")
    learner.press("start")
    learner.asked()
    page.locator(".actions .button").click()
    yield _shown(page, "test, paused", "[data-action=resume]")
    for screen, selector in {"review": ".live-hands", "quiz": ".answers"}.items():
        learner.press("exit")
        _go(page, screen)
        yield _shown(page, screen, selector)
    learner.press("exit")
    _go(page, "free")
    learner.sign(MEET)
    yield _shown(page, "free", ".captions span")
    learner.open("lookup")
    learner.sign(COLD)
    yield _shown(page, "lookup", ".sign-viewer")
    page.goto(f"/learn/{letters_course(learner.services.library, 'CAT')}/spelling")
    learner.press("start")
    yield _shown(page, "spelling", ".letters")


def menus(learner):
    page = learner.page
    _add_history(learner)
    learner.open()
    yield _shown(page, "home", ".ways")
    _go(page, "progress")
    yield _shown(page, "progress", ".standing")
    page.go_back()
    _go(page, "find")
    yield _shown(page, "find", ".words")
    page.locator("a[href='/settings']").click()
    yield _shown(page, "settings", ".danger")
    page.locator(".danger").click()
    yield _shown(page, "erase", "dialog")
    page.keyboard.press("Escape")
    page.locator("a[href='/help']").click()
    yield _shown(page, "help", ".topics")
    page.locator("a[href='/survey']").click()
    learner.press("start")
    learner.press("4")
    yield _shown(page, "survey", "[data-action=back]")


def _add_history(learner):
    today = (now() - START) / timedelta(1)
    for sign, verdict, ago in [(THANKS, "almost", 3), (MEET, "right", 2), (COLD, "wrong", 1), (MEET, "right", 0)]:
        made = attempt(verdict, today - ago, "thumb-in", course=COURSE, sign=learner.course.sign(sign).id)
        record(learner.services.database, made)


def _go(page, screen):
    page.locator(f".ways a[href$='/{screen}']").click()


def _shown(page, name, selector):
    expect(page.locator(selector).first).to_be_visible()
    expect(page.locator("[aria-busy=true], .spinner")).to_have_count(0)
    for pause in page.locator(".sign-transport").get_by_role("button", name="Pause").all():
        pause.dispatch_event("click")  # drawing without a GPU slows everything else
    return name
