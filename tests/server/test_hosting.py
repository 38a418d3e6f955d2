import socket
import ssl
import stat
import sys
from dataclasses import replace
from types import SimpleNamespace

import httpx2
import pytest

from holosign.errors import HolosignError
from holosign.server import tls
from holosign.server.app import create_app
from holosign.server.hosting import hosting_for
from holosign.tutor.classroom.accounts import Accounts
from tests.serving import serving


def bound_to(host):
    """Stands in for a listening socket, so that no test opens a port to the network."""
    return SimpleNamespace(family=socket.AF_INET, getsockname=lambda: (host, 8642))


def test_loopback_has_no_sign_in_until_a_class_has_learners(services):
    hosting = hosting_for(bound_to("127.0.0.1"))
    assert (hosting.address, hosting.gate(services.database)) == ("http://127.0.0.1:8642", None)
    accounts = Accounts(services.database)
    accounts.set_joining(True)
    accounts.join(accounts.join_code(), "Sam")
    assert not hosting.gate(services.database).shared


@pytest.mark.parametrize("host", ["0.0.0.0", "192.0.2.7"])
def test_any_other_address_gets_https_and_sign_in(services, host):
    hosting = hosting_for(bound_to(host))
    gate = hosting.gate(services.database)
    gate.accounts.set_joining(True)
    assert hosting.address.startswith("https://")
    assert "0.0.0.0" not in hosting.address + hosting.own_address
    trusting = ssl.create_default_context(cafile=hosting.certificate)
    with (
        serving(create_app(replace(services, gate=gate)), ssl_certfile=hosting.certificate) as address,
        httpx2.Client(base_url=address, verify=trusting, trust_env=False, timeout=60) as client,
    ):
        assert client.get("/api/courses").status_code == 401  # even from this computer
        joined = client.post("/api/sign-in/join", json={"code": gate.accounts.join_code(), "name": "Sam"})
        assert {"secure", "httponly", "samesite=lax"} <= set(joined.headers["set-cookie"].lower().split("; "))
        assert client.get("/api/courses").status_code == 200


def test_a_proxy_means_sign_in_even_on_loopback(services):
    hosting = hosting_for(bound_to("127.0.0.1"), proxy="https://signs.example/")
    assert (hosting.certificate, hosting.gate(services.database).address) == (None, "https://signs.example")
    with pytest.raises(HolosignError, match="https://"):
        hosting_for(bound_to("127.0.0.1"), proxy="http://signs.example")


def test_her_own_certificate_gives_the_link_its_name_and_a_bad_one_is_named(tmp_path):
    own = tls.own_certificate(tmp_path / "a", ["signs.example"])
    assert hosting_for(bound_to("0.0.0.0"), certificate=own).address == "https://signs.example:8642"
    with pytest.raises(HolosignError, match="cannot be used"):
        hosting_for(bound_to("0.0.0.0"), certificate=own, key=tls.own_certificate(tmp_path / "b", ["other.example"]))


def test_the_made_certificate_is_private_and_changes_only_for_a_new_network(tmp_path):
    def made_for(*hosts):
        return tls.fingerprint(tls.own_certificate(tmp_path, list(hosts)))

    home = made_for("192.0.2.7")
    assert made_for("192.0.2.7") == home
    assert home != made_for("192.0.2.8") == made_for("192.0.2.7")
    assert sys.platform == "win32" or stat.S_IMODE((tmp_path / "self-signed.pem").stat().st_mode) == 0o600
