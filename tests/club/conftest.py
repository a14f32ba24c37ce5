import pytest

from tests.club.club import KEY
from tests.support.server import Server


@pytest.fixture(scope="session")
def club():
    """The key comes from the environment here, and from the flag in the other tests."""
    with Server(env={"FUSEFUDA_CLUB_KEY": KEY}) as server:
        yield server
