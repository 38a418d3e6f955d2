"""Looking at the 3D signer as a learner does: by its pixels."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

SMALL = {"viewport": {"width": 720, "height": 600}}


def open_sign(page, services, course, sign, mode="study"):
    page.goto(f"/learn/{course}/{mode}?sign={services.library.open(course).sign(sign).id}")


def scrub_to(page, seconds):
    expect(page.locator(".sign-viewer")).to_have_attribute("aria-busy", "false")
    page.get_by_label("Moment in the sign").evaluate(
        "(slider, at) => { slider.value = at; slider.dispatchEvent(new Event('input')); }", seconds
    )


def drawn(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def pixels(page, selector=None):
    drawn(page)
    return decoded((page.locator(selector) if selector else page).screenshot())


def decoded(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)


def skin(picture):
    red, green, blue = np.moveaxis(picture, -1, 0)
    return (red > 120) & (red > green + 20) & (green > blue + 8) & (red < green + 90)


def right_hand_blue(picture):
    """The right hand's live skeleton, or its path."""
    red, green, blue = np.moveaxis(picture, -1, 0)
    return (blue > 190) & (green > red + 45) & (blue > green + 15)


def centre(mask):
    """To the right of and above the middle, as shares of the width."""
    assert mask.sum() > 20
    rows, columns = np.nonzero(mask)
    height, width = mask.shape
    return (columns.mean() - width / 2) / width, (height / 2 - rows.mean()) / width
