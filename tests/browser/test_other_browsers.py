"""A lesson in Firefox and WebKit, from a published site and from the served tutor."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from functools import partial

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from holosign.server.app import create_app
from tests.browser.camera import canvas_camera
from tests.browser.hosting import hosting
from tests.browser.pages import TIMEOUT_MS
from tests.browser.replay import ORDER, in_page_script
from tests.browser.stranger import PATIENCE_MS, RATE, SIGNED, SLOW_CLOCK, course, pictures
from tests.courses.samples import add_signs, sign
from tests.needs import lacking
from tests.published import published, quick_packing
from tests.serving import serving
from tests.webcam_frames import frame_of, frames_of

__all__ = ["course", "pictures", "quick_packing"]
pytestmark = pytest.mark.usefixtures("quick_packing")

# Or a pass would move on by itself, before it was seen.
NO_HURRY = """localStorage.setItem("holosign.v1.pace", '"relaxed"');
dispatchEvent(new StorageEvent("storage", { key: "holosign.v1.pace" }))"""
# Drawing in software would take the processor from the judge.
STILLS = "[...document.querySelectorAll('.sign-viewer button')].find((each) => each.textContent === 'Stills').click()"


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or lacking(f"{names[0]} is not on PATH")


@pytest.fixture(scope="module")
def display():
    """Without a screen, neither browser has WebGL."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        finally:
            server.terminate()


def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.set_preference("webgl.force-enabled", True)
    options.set_preference("ui.prefersReducedMotion", 1)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"), env=environment))


def webkit(environment):
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@contextmanager
def site(services, folder, course="mine"):
    with hosting(published(services.library, course, folder / "any" / "path").parents[1]) as host:
        yield f"{host.address}/any/path/#"


def served(services, _):
    return serving(create_app(services))


def wait_for(browser, selector, milliseconds=TIMEOUT_MS):
    waiting = WebDriverWait(browser, milliseconds / 1000)
    try:
        return waiting.until(lambda _: browser.find_element("css selector", selector), selector)
    except Exception:
        print(browser.execute_script("return document.body.innerText"))
        raise


@pytest.mark.parametrize("tutor", [site, served])
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_lesson_has_a_verdict_that_is_kept(launch, tutor, display, services, tmp_path):
    with services.library.create("mine") as editor:
        add_signs(editor, "thanks", "meet")
    with tutor(services, tmp_path / "host") as address, launch(display) as browser:
        browser.set_script_timeout(TIMEOUT_MS / 1000)
        seen = partial(wait_for, browser)
        browser.get(f"{address}/learn/mine/lesson")
        first = seen(".page .button.primary")
        browser.execute_script(f"{in_page_script()}; arguments[0].click()", first)
        seen(".sensor-panel[data-awaiting=true]")
        seen(".sign-viewer[aria-busy=false] canvas")
        browser.execute_script(f"{NO_HURRY}; {STILLS}")
        for name, verdict in [("meet", "wrong"), ("thanks", "right")]:
            seen(".sensor-panel[data-awaiting=true]")
            order = {"frames": frames_of(sign(name)), "held": frame_of()}
            browser.execute_script(f"return ({ORDER})(arguments[0])", order)
            seen(f".verdict[data-verdict={verdict}]")
        browser.execute_script("localStorage.setItem('holosign.v1.sensor', '\"none\"')")
        browser.get("about:blank")
        browser.get(f"{address}/learn/mine")
        seen(".stop[data-state=started]")


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_strangers_sign_is_tracked_and_accepted_on_a_site(launch, display, services, course, pictures, tmp_path):
    with site(services, tmp_path / "host", course.name) as address, launch(display) as browser:
        browser.get(f"{address}/learn/{course.name}/lesson")
        first = wait_for(browser, ".page .button.primary")
        browser.execute_script(f"{SLOW_CLOCK}; {canvas_camera(pictures, RATE)}; arguments[0].click()", first)
        wait_for(browser, ".sign-viewer[aria-busy=false] canvas")
        browser.execute_script(f"{NO_HURRY}; {STILLS}")
        wait_for(browser, ".verdict[data-verdict=right]", PATIENCE_MS)
        assert browser.find_element("css selector", "h1").text == SIGNED
