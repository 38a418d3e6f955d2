import pytest
from playwright.sync_api import expect

from holosign.motion.transforms import mirror
from tests.browser.learning import Learner


def test_from_the_open_page_to_a_left_handers_first_accepted_sign(new_page, services):
    page = new_page({"pace": "relaxed"})
    learner = Learner(page, services)
    first = learner.clip(learner.course.signs[0].name)
    page.goto("/")
    expect(page.get_by_role("link", name="Studio")).to_have_count(0)
    page.get_by_role("link", name="Korean Sign Language").click()
    page.get_by_label("Left hand").check()
    page.get_by_role("button", name="Continue").click()

    advice = page.locator(".advice")
    expect(advice).to_have_text("Ready when you are")
    expect(page.locator(".mirror")).to_have_css("scale", "-1 1")
    learner.webcam.hold(shoulders=1.0)
    expect(advice).to_have_text("Move back a little")
    learner.webcam.hold(first.hands[0])
    expect(advice).to_have_text("I can see you")
    learner.webcam.point_at(page.get_by_role("button", name="Continue"))
    learner.sees(learner.course.signs[0].name)
    learner.webcam.lower_hands()
    learner.webcam.play(mirror(first))
    learner.gets("right")


@pytest.mark.parametrize(
    ("error", "advice"), [("NotAllowedError", "Allow it from the icon"), ("NotFoundError", "Plug one in")]
)
def test_without_a_camera_the_page_says_what_to_do_and_signs_can_be_studied(new_page, error, advice):
    page = new_page()
    page.add_init_script(f"navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', '{error}'))")
    page.goto("/learn/ksl-basics/study")
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("alert")).to_contain_text(advice)
    page.get_by_role("button", name="Continue without it").click()
    expect(page.locator(".sign-viewer[aria-busy=false]")).to_be_visible()
    expect(page.locator(".sensor-switch")).to_have_count(0)


def test_two_presses_lead_to_the_first_sign_and_the_camera_comes_back_after_an_interruption(new_page, services):
    page = new_page(device_scale_factor=0.5)
    learner = Learner(page, services)
    page.goto("/")
    page.get_by_role("link", name="Korean Sign Language").click()
    page.get_by_role("button", name="Continue").click()
    first = learner.course.signs[0].name
    learner.sees(first)

    camera = page.locator(".mirror video").element_handle().evaluate_handle("(video) => video.srcObject.getTracks()[0]")
    camera.evaluate("(track) => { track.stop(); track.dispatchEvent(new Event('ended')); }")
    page.wait_for_function("() => document.querySelector('.mirror video')?.srcObject?.active")
    learner.sign(first)
    page.wait_for_function("() => document.querySelector('progress').value === 1")
