import pytest

from tests.notices.receivers import Receiver, write_certificate


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    return write_certificate(tmp_path_factory.mktemp("tls") / "service.pem")


@pytest.fixture
def chat():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def service(certificate):
    with Receiver(certificate) as receiver:
        yield receiver
