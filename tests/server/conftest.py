import pytest

from holosign.server.app import create_app
from tests.serving import client_of, services

__all__ = ["services"]


@pytest.fixture
def client(services):
    return client_of(create_app(services))
