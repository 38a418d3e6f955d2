"""The path: Home, a lesson from its first sign to its summary, and signs that are taken for each other."""

import pytest
from playwright.sync_api import expect

from tests.browser.learning import COLD, MEET, THANKS, Learner, StandInJudge, few_signs

SIDEWAYS = {"viewport": {"width": 740, "height": 340}, "device_scale_factor": 0.5}


@pytest.fixture
def page(new_page):
    return new_page({"sensor": "webcam", "pace": "relaxed"}, **SIDEWAYS)


def test_a_lesson_keeps_its_place_and_brings_a_missed_sign_back_on_a_phone_held_sideways(page, services):
    learner = Learner(page, services, few_signs(services.library, THANKS, MEET))
    first, second = (sign.name for sign in learner.course.signs)
    learner.open()
    page.get_by_role("link", name="Continue").click()
    expect(page.locator(".sign-screen")).to_be_in_viewport(ratio=1)
    expect(learner.action("skip")).to_be_in_viewport(ratio=1)
    learner.sign(first)
    learner.gets("right")
    learner.press("exit")
    expect(page.locator(".stop")).to_have_attribute("data-state", "started")

    page.get_by_role("link", name="Continue").click()
    learner.sees(second)
    for choice in ["skip", "forgot", "next", "forgot", "next"]:
        learner.press(choice)
    missed = learner.asked()
    own, hands = (page.locator(each).bounding_box()["width"] for each in (".self-view", ".live-hands"))
    assert own > 2 * hands
    learner.press("forgot")
    learner.press("skip")
    known = first if missed == second else second
    learner.sees(known)
    learner.sign(known)
    learner.press("next")
    for _ in range(2):
        learner.sees(missed)
        learner.press("forgot")
        learner.press("skip")

    expect(page.locator(".prompt")).to_contain_text("You made 1 of 2 from memory.")
    expect(page.locator(".result", has_text=known)).to_contain_text("Learned")
    page.locator(".result", has_text=missed).click()
    learner.sees(missed)
    learner.press("back")
    learner.press("done")
    expect(page.locator(".stop")).to_contain_text("Finished · 1 of 2 known")
    expect(page.locator(".learned")).to_contain_text("1 of 2 signs learned")
    expect(page.locator(".stop img")).to_be_visible()


def test_a_sign_made_for_another_is_named_and_shown_beside_it(page, services):
    judge, learner = StandInJudge(page), Learner(page, services, "asl-words")
    learner.open("practice", "woman")
    judge.answer("wrong", instead=learner.course.sign("man").id)
    expect(page.locator(".verdict strong")).to_have_text("That was MAN")
    expect(page.locator(".verdict p")).to_contain_text(["man: ", "woman: "])
    expect(page.locator(".sign-legend")).to_have_text(["man", "woman"])


def test_a_confused_pair_is_drilled_until_it_is_told_apart(page, services):
    learner = Learner(page, services)
    learner.remembers(COLD, "wrong", instead=learner.course.sign(MEET).id)
    learner.open("pairs")
    expect(page.locator(".sign-legend")).to_have_text([MEET, COLD])
    for _ in range(2):
        learner.press("next")
        learner.sign(learner.asked())
    learner.press("next")
    expect(page.locator(".prompt")).to_contain_text("You knew 2 of 2.")
    learner.open("pairs")
    learner.sees("No mix-ups")


def test_a_lost_sign_in_leads_to_the_sign_in_page(page, services):
    Learner(page, services).open()
    expect(page.locator(".home")).to_be_visible()
    page.route("**/api/progress/**", lambda route: route.fulfill(status=401, json={"detail": "Please sign in."}))
    page.get_by_role("link", name="Progress").click()
    page.wait_for_url("**/sign-in?next=*progress")
