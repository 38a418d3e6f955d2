"""A teacher and her class, over HTTPS and with sign-in."""

import csv
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from holosign.server.app import create_app
from holosign.server.gate import SignInGate
from holosign.server.tls import own_certificate
from tests.browser.learning import Learner
from tests.browser.pages import assert_accessible
from tests.browser.teaching import assert_presentable, choose, drop, follow, press
from tests.grading.homework import make_course, write_homework
from tests.grading.rosters import CANVAS, cells
from tests.serving import serving

PASSWORD = "a teacher's password"
BOOK, MARKUP = "book", "<img src=x onerror=alert(1)>"
TRACKING_MS = 300_000


@pytest.fixture
def gate(services):
    made = SignInGate(services.database, "https://127.0.0.1")
    made.accounts.set_joining(True)
    return made


@pytest.fixture
def address(services, gate, tmp_path):
    certificate = own_certificate(tmp_path / "tls", ["127.0.0.1"])
    with serving(create_app(replace(services, gate=gate)), ssl_certfile=certificate) as served:
        gate.address = served
        yield served


@pytest.fixture
def videos(data, tmp_path):
    """As they come off a phone: two real ones, one that was cut off, and a Mac's leavings."""
    folder = tmp_path / "From my phone"
    folder.mkdir()
    for name, word in {"IMG_4821.MOV": "book", "IMG_4823.MOV": "drink"}.items():
        shutil.copyfile(min((data / "wlasl-video" / word).iterdir()), folder / name)
    (folder / "IMG_4822.MOV").write_bytes((folder / "IMG_4821.MOV").read_bytes()[:3000])
    (folder / "._IMG_4821.MOV").write_bytes(b"\0")
    return folder


def join(new_page, services, link, name):
    learner = Learner(new_page({"sensor": "webcam", "pace": "relaxed"}), services, "week-1")
    learner.page.goto(link)
    learner.page.get_by_label("Your name").fill(name)
    press(learner.page, "Join")
    press(learner.page, "Start learning")
    learner.page.locator(".homework").click()
    expect(learner.page.get_by_text("Your teacher can watch each attempt")).to_be_visible()
    learner.press("start")
    return learner


def test_a_teacher_imports_and_publishes_and_sees_two_learners_who_cannot_see_each_other(
    new_page, services, gate, videos
):
    teacher = new_page({"sensor": "none"})
    teacher.goto(f"/sign-in#setup={gate.accounts.new_setup_key()}")
    teacher.get_by_label("New password").fill(PASSWORD)
    teacher.get_by_label("The same again").fill(PASSWORD)
    press(teacher, "Save and open the class")
    link = f"/sign-in#join={teacher.locator('.big-code').text_content()}"

    follow(teacher, "Studio")
    press(teacher, "New course")
    teacher.get_by_label("Title").fill("Week 1")
    press(teacher, "Create")
    choose(teacher, "Choose a folder", videos)
    names = teacher.get_by_placeholder("Name this sign")
    expect(names).to_have_count(2, timeout=TRACKING_MS)
    expect(teacher.get_by_role("alert").get_by_role("listitem")).to_contain_text(["IMG_4822.MOV: It is cut off"])
    teacher.wait_for_function("() => [...document.querySelectorAll('.naming-tile img')].every((x) => x.naturalWidth)")
    names.first.focus()
    teacher.wait_for_function("() => document.querySelector('.naming-tile video')?.videoWidth")
    teacher.keyboard.type(f"{BOOK}\n{MARKUP}\nFirst words")
    assert_presentable(teacher)
    press(teacher, "Publish 2 signs")
    expect(teacher.locator(".item-link strong")).to_have_text([BOOK, MARKUP])

    follow(teacher, "Class")
    follow(teacher, "Assignments")
    press(teacher, "Assign a lesson")
    expect(teacher.get_by_role("option", name="First words", exact=True)).to_be_attached()
    press(teacher, "Assign")
    expect(teacher.get_by_role("heading", name="First words")).to_be_visible()

    ann = join(new_page, services, link, "Ann")
    ann.sign(BOOK)
    ann.gets("right")
    ann.page.goto("/learn/week-1")
    expect(ann.page.locator(".homework")).to_contain_text("1 of 2 signs")
    ann.page.locator(".homework").click()
    ann.press("start")
    ann.sees(MARKUP)
    ann.press("exit")
    bo = join(new_page, services, link, "Bo")
    for _ in range(2):
        bo.sign(MARKUP)
        bo.gets("wrong")
        bo.page.reload()
        bo.press("start")
    bo.page.goto("/learn/week-1")
    expect(bo.page.locator(".homework")).to_contain_text("0 of 2 signs")
    assert_presentable(bo.page)

    teacher.reload()
    follow(teacher, "Gradebook")
    expect(teacher.locator(".gradebook tbody tr")).to_have_text(["Ann1/2", "Bo0/2"])
    assert_presentable(teacher)
    follow(teacher, "Results")
    expect(teacher.locator(".learner-report")).to_contain_text(["1 of 1 signs", "0 of 1 signs"])
    expect(teacher.locator(".learner-badges .badge")).to_have_text(["Bo"])
    teacher.locator(".learner-report summary").last.click()
    expect(teacher.get_by_role("row", name=BOOK)).to_contain_text("0 of 2")
    assert_presentable(teacher)
    with teacher.expect_download() as download:
        follow(teacher, "Export CSV")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["learner"], row["right"], row["wrong"]) for row in rows] == [("Ann", "1", "0"), ("Bo", "0", "2")]

    for learner, own in [(ann, [1, 1]), (bo, [2, 0])]:
        calls = learner.page.request
        [standing] = calls.get("/api/progress/week-1").json()["signs"].values()
        assert [standing["attempts"], standing["accepted"]] == own
        assert calls.get("/api/classroom/reports/week-1").status == 403
        assert calls.delete("/api/studio/courses/week-1").status == 403
        expect(learner.page.get_by_role("link", name="Studio")).to_have_count(0)


def test_a_learner_returns_on_another_device_until_the_teacher_removes_them(new_page, gate):
    phone, laptop, teacher = (new_page({"sensor": "none"}) for _ in range(3))
    phone.goto("/courses")
    phone.get_by_label("Class code").fill("AAAA-AAAA")
    phone.get_by_label("Your name").fill("민지")
    press(phone, "Join")
    expect(phone.get_by_role("alert")).to_contain_text("not right")
    assert_presentable(phone)
    phone.get_by_label("Class code").fill(class_code := gate.accounts.join_code().lower())
    press(phone, "Join")
    code = phone.locator(".big-code").text_content()
    phone.reload()
    expect(phone.locator(".big-code")).to_have_text(code)
    assert_presentable(phone)

    laptop.goto("/settings")
    follow(laptop, "I have a code")
    laptop.get_by_label("Your personal code").fill(code)
    press(laptop, "Sign in")
    expect(laptop.get_by_text("signed in as 민지")).to_be_visible()
    press(laptop, "Sign out")
    expect(laptop.get_by_label("Class code")).to_be_visible()

    gate.accounts.set_password(PASSWORD)
    teacher.goto("/classroom")
    teacher.get_by_label("Password").fill(PASSWORD)
    press(teacher, "Sign in")
    follow(teacher, "Learners")
    expect(teacher.get_by_role("listitem").get_by_text("민지")).to_be_visible()
    assert_presentable(teacher)
    press(teacher, "Stop joining")
    expect(teacher.get_by_text("Nobody new can join")).to_be_visible()
    laptop.get_by_label("Class code").fill(class_code)
    laptop.get_by_label("Your name").fill("Sam")
    press(laptop, "Join")
    expect(laptop.get_by_role("alert")).to_contain_text("has stopped")

    teacher.route("**/api/classroom", lambda route: route.abort())
    expect(teacher.get_by_text("not up to date")).to_be_visible()
    teacher.unroute("**/api/classroom")
    expect(teacher.get_by_text("not up to date")).to_be_hidden()
    press(teacher, "Remove: 민지")
    press(teacher, "Remove")
    expect(teacher.get_by_text("Nobody has joined yet")).to_be_visible()
    assert phone.request.get("/api/me").status == 401


@pytest.fixture
def teacher(new_page, services, gate):
    """Signed in, with a course whose first lesson is thanks, meet and cold."""
    make_course(services.library)
    page = new_page({"sensor": "none"})
    page.request.post("/api/sign-in/teacher", data={"password": PASSWORD, "setup_key": gate.accounts.new_setup_key()})
    return page


def test_a_test_a_request_and_the_roster_filled_in(new_page, services, gate, teacher, tmp_path):
    teacher.goto("/classroom?view=assignments")
    press(teacher, "Assign a lesson")
    expect(teacher.get_by_role("option", name="Week 1", exact=True)).to_be_attached()
    teacher.get_by_role("radio", name="Test").check()
    teacher.get_by_label("Due date").fill("2020-01-01")
    press(teacher, "Assign")
    expect(teacher.get_by_text("Test, 2 tries a sign")).to_be_visible()

    annie = Learner(new_page({"sensor": "webcam", "pace": "relaxed"}), services, "c")
    annie.page.request.post("/api/sign-in/join", data={"code": gate.accounts.join_code(), "name": "Annie"})
    annie.open()
    expect(annie.page.locator(".next-step")).to_contain_text("Homework, overdue")
    follow(annie.page, "Continue")
    expect(annie.action("start")).to_have_text("Start the test")
    annie.page.goto("/homework")
    expect(annie.page.get_by_text("Overdue")).to_be_visible()
    annie.page.get_by_label("My teacher may keep").click()
    follow(annie.page, "Start")
    annie.press("start")
    annie.asked()
    annie.sign("cold")
    annie.gets("wrong")
    expect(annie.page.locator(".sign-viewer")).to_have_count(0)
    annie.press("overrule")
    annie.press("next")
    annie.press("exit")
    expect(annie.page.get_by_text("0 of 3 signs")).to_be_visible()

    teacher.goto("/classroom?view=requests")
    expect(teacher.locator(".sign-viewer[aria-busy=false]")).to_have_count(2)
    teacher.get_by_label("Comment").fill(MARKUP)
    press(teacher, "Right")
    press(teacher, "Keep as a take")
    expect(teacher.get_by_text("Kept as another take")).to_be_visible()
    assert len(services.library.open("c").sign("thanks").takes) == 2
    assert_presentable(teacher)
    annie.page.reload()
    expect(annie.page.locator("q")).to_have_text(MARKUP)
    assert_presentable(annie.page)

    follow(teacher, "Gradebook")
    (tmp_path / "roster.csv").write_text(CANVAS, "utf-8")
    choose(teacher, "Load a roster", tmp_path / "roster.csv")
    press(teacher, "Match “Annie”")
    teacher.get_by_role("dialog").get_by_label("Student").select_option("101")
    press(teacher, "Save")
    expect(teacher.get_by_role("row", name="Lee, Ann")).to_contain_text("1/3")
    with teacher.expect_download() as download:
        follow(teacher, "Roster with scores")
    assert [row[-1] for row in cells(download.value.path().read_bytes())[2:5]] == ["3", "1", ""]

    press(teacher, "New class")
    teacher.get_by_label("Name of the class").fill("Evening")
    press(teacher, "Save")
    expect(teacher.get_by_text("Nobody has joined yet")).to_be_visible()
    expect(teacher.locator(".big-code")).not_to_have_text(gate.accounts.join_code())


def test_a_dropped_folder_is_graded(teacher, tmp_path):
    write_homework(tmp_path / "Week 1" / "Ann.npz", "thanks", "meet", "cold")
    write_homework(tmp_path / "Week 1" / "Bo.npz", "thanks", "cold")
    teacher.goto("/classroom?view=videos")
    expect(teacher.get_by_role("option", name="Week 1", exact=True)).to_be_attached()
    drop(teacher, tmp_path / "Week 1")
    expect(teacher.locator(".video-scores tbody tr")).to_have_text(["Bo2/3Doubtful", "Ann3/3"])
    assert_presentable(teacher)
    teacher.goto(teacher.get_by_role("link", name="Watch with the verdicts").get_attribute("href"))
    expect(teacher.locator("section").first).to_contain_text("not found: meet")
    assert_accessible(teacher)
