"""A lost connection loses no result."""

import json

from playwright.sync_api import expect

from holosign.server.app import create_app
from holosign.server.pages import ASSETS
from holosign.server.tls import own_certificate
from tests.browser.learning import MEET, THANKS, Learner
from tests.browser.pages import watched_page
from tests.serving import serving

PREFERENCES = {"sensor": "webcam", "pace": "relaxed"}


def test_a_sign_made_while_the_server_is_down_is_judged_when_it_is_back(browser, services):
    first = serving(create_app(services))
    address = first.__enter__()
    with watched_page(browser, address, PREFERENCES) as page:
        learner = Learner(page, services)
        learner.open("test", THANKS)
        learner.press("start")
        learner.asked()
        first.__exit__(None, None, None)
        expect(page.locator(".advice")).to_contain_text("Reconnecting")
        learner.sign(THANKS)
        with serving(create_app(services), port=int(address.rpartition(":")[2])):
            learner.gets("right")
    assert learner.stored() == [("test", THANKS, "right")]


def test_an_answer_lost_on_its_way_is_given_again_and_counts_once(new_page, services):
    learner, lost = Learner(new_page(PREFERENCES), services), []

    def lose_first_answer(socket):
        def pass_on(message):
            if json.loads(message)["type"] == "answer" and not lost:
                lost.append(message)
                socket.close()
            else:
                socket.send(message)

        socket.connect_to_server().on_message(pass_on)

    learner.page.route_web_socket("**/api/live", lose_first_answer)
    learner.open("test", THANKS)
    learner.press("start")
    learner.sign(MEET)
    learner.gets("wrong")
    assert len(lost) == 1
    assert learner.stored() == [("test", THANKS, "wrong")]


def test_where_the_socket_is_refused_a_sign_is_judged_all_the_same(browser, services):
    with (
        serving(create_app(services), ws="none") as address,
        watched_page(browser, address, PREFERENCES) as page,
    ):
        learner = Learner(page, services)
        learner.open("test", THANKS)
        learner.press("start")
        with page.expect_request("**/api/live/*"):
            learner.sign(THANKS)
        learner.gets("right")
    assert learner.stored() == [("test", THANKS, "right")]


def test_under_the_tutors_own_certificate_the_large_files_are_sent_once(browser, services, tmp_path):
    app, sent = create_app(services), []

    @app.middleware("http")
    async def note(request, respond):
        response = await respond(request)
        if request.url.path.endswith((".wasm", ".tflite")):
            sent.append(response.status_code)
        return response

    [worker] = (ASSETS / "web" / "assets").glob("tracker.worker-*.js")
    start = """(url) => new Promise((resolve) => {
      new Worker(url, { type: "module" }).onmessage = ({ data }) => resolve(data.type);
    })"""
    with (
        serving(app, ssl_certfile=own_certificate(tmp_path, ["127.0.0.1"])) as address,
        watched_page(browser, address, {"sensor": "none"}) as page,
    ):
        for status in (200, 304):
            sent.clear()
            page.goto("/help")
            assert page.evaluate(start, f"/assets/{worker.name}") == "ready"
            assert set(sent) == {status}
