"""A learner at the tutor, for the tests of its modes."""

from playwright.sync_api import expect
from sqlalchemy import select

from holosign.tutor.tables import Attempt
from tests.browser.replay import ReplayedWebcam

COURSE = "ksl-basics"
THANKS, MEET, COLD = "감사합니다", "만나다", "춥다"


class Learner:
    def __init__(self, page, services, course=COURSE):
        self.page, self.services = page, services
        self.course = services.library.open(course)
        self.webcam = ReplayedWebcam(page)

    def open(self, screen="", *signs):
        query = "&".join(f"sign={self.course.sign(sign).id}" for sign in signs)
        self.page.goto(f"/learn/{self.course.name}/{screen}?{query}")

    def clip(self, sign):
        return self.course.clip(self.course.take(sign))

    def sign(self, sign):
        self.webcam.play(self.clip(sign))

    def action(self, name):
        return self.page.locator(f"[data-action='{name}']")

    def press(self, name):
        self.action(name).click()

    def sees(self, title):
        expect(self.page.locator("h1")).to_have_text(title)

    def gets(self, verdict):
        expect(self.page.locator(".verdict")).to_have_attribute("data-verdict", verdict)

    def asked(self):
        """The word that is awaited."""
        expect(self.page.locator(".sensor-panel")).to_have_attribute("data-awaiting", "true")
        return self.page.locator("h1").text_content()

    def stored(self):
        return stored_attempts(self.services, self.course)


def stored_attempts(services, course):
    """(mode, sign, outcome) of every attempt, oldest first."""
    with services.database.reading() as session:
        attempts = session.scalars(select(Attempt).order_by(Attempt.at))
        return [(each.mode, course.sign(each.sign).name, each.outcome) for each in attempts]


def letters_course(library, letters):
    """A few letters of the built-in alphabet, so that it spells only a few words."""
    library.copy("asl-alphabet", "letters")
    with library.edit("letters") as editor:
        for sign in editor.manifest.signs:
            sign.deleted = sign.name not in letters
    return "letters"
