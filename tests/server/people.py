"""A server with sign-in, and the people who use it."""

from dataclasses import replace

from holosign.server.app import create_app
from holosign.server.gate import SignInGate
from tests.serving import client_of

PASSWORD = "a teacher's password"


class School:
    def __init__(self, services):
        self.gate = SignInGate(services.database, "http://127.0.0.1")
        self.gate.accounts.set_joining(True)
        self.app = create_app(replace(services, gate=self.gate))

    def stranger(self):
        return client_of(self.app)

    def teacher(self):
        client, key = self.stranger(), self.gate.accounts.new_setup_key()
        client.post("/api/sign-in/teacher", json={"password": PASSWORD, "setup_key": key}).raise_for_status()
        return client

    def learner(self, name, class_id=None):
        client, code = self.stranger(), self.gate.accounts.join_code(class_id)
        client.post("/api/sign-in/join", json={"code": code, "name": name}).raise_for_status()
        return client
