import socket
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from fastapi import WebSocketDisconnect
from fastapi.testclient import TestClient

from holosign.server import pages
from holosign.server.app import create_app
from holosign.server.routing import MAX_BODY_BYTES
from holosign.server.token_bucket import TokenBucket
from tests.serving import client_of, serving


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://other.example"},
        {"origin": "http://127.0.0.1:9"},
        {"origin": "null"},
        {"referer": "https://other.example/http://127.0.0.1"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
        {"host": "rebound.example", "origin": "http://rebound.example"},
        {"host": "127.0.0.1.example"},
        {"host": "["},
        {"x-forwarded-for": "192.0.2.7"},
    ],
)
def test_another_site_reaches_neither_the_api_nor_the_socket(client, headers):
    assert client.get("/api/me", headers=headers).status_code == 403
    with pytest.raises(WebSocketDisconnect), client.websocket_connect("/api/live", headers=dict(headers)):
        pass


@pytest.mark.parametrize("host", ["127.0.0.1:8642", "localhost:8642", "[::1]:8642"])
def test_the_tutors_own_page_does(client, host):
    headers = {"host": host, "origin": f"http://{host}", "sec-fetch-site": "same-origin"}
    assert client.get("/api/me", headers=headers).status_code == 200


def test_without_sign_in_another_computer_is_refused_whatever_it_claims(services):
    remote = TestClient(create_app(services), base_url="http://127.0.0.1", client=("192.0.2.7", 50000))
    assert remote.get("/api/me").status_code == 403


def test_without_sign_in_a_proxy_that_adds_no_header_is_refused(services):
    with (
        serving(create_app(services)) as address,
        socket.create_connection(("127.0.0.1", urlsplit(address).port)) as proxy,
    ):
        proxy.sendall(b"GET /api/me HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        assert b" 403 " in proxy.recv(100)


def test_with_sign_in_a_stranger_gets_no_socket(services):
    client = client_of(create_app(replace(services, gate=lambda _: None)))
    assert client.get("/api/health").status_code == 200
    assert client.get("/api/courses").status_code == 401
    with pytest.raises(WebSocketDisconnect), client.websocket_connect("/api/live"):
        pass


def test_an_outsize_body_is_refused(client):
    assert client.put("/api/survey", json={"answers": "x" * MAX_BODY_BYTES}).status_code == 413


def test_screens_assets_and_the_api_are_each_cached_as_suits_them(services, tmp_path, monkeypatch):
    for name in ("web/index.html", "web/assets/main-1a2b.js", "models/hand.tflite"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
    monkeypatch.setattr(pages, "ASSETS", tmp_path)
    monkeypatch.setattr(pages, "INDEX", tmp_path / "web/index.html")
    client = client_of(create_app(services))

    screen = client.get("/learn/any/practice", headers={"sec-fetch-site": "cross-site"})
    assert (screen.text, screen.headers["cache-control"]) == ("web/index.html", "no-cache")
    assert "default-src 'self'" in screen.headers["content-security-policy"]
    assert "immutable" in client.get("/assets/main-1a2b.js").headers["cache-control"]
    tag = client.get("/models/hand.tflite").headers["etag"]
    assert client.get("/models/hand.tflite", headers={"if-none-match": tag}).status_code == 304
    assert client.get("/api/me").headers["cache-control"] == "no-store"
    for missing in ("/api/nothing", "/assets/gone.js", "/signer/unbuilt.glb", "/models/%2e%2e/web/index.html"):
        assert client.get(missing).status_code == 404


def test_an_allowance_lets_a_burst_and_then_only_its_rate_through():
    bucket = TokenBucket(per_second=10, burst=100, now=0)
    assert bucket.spend(100, now=1000)
    assert bucket.spend(10, now=1001)
    assert not bucket.spend(11, now=1002)
