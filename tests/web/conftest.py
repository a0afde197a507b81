import pytest

from tests.support import need
from tools.running import browser, find_chromium


@pytest.fixture(scope="module")
def chromium():
    need("chromium", find_chromium())
    with browser() as running:
        yield running


@pytest.fixture
def lan(start):
    """Phones reach it at another loopback address, which the table doesn't take for its own."""
    return start("--lan", settings='address = "127.0.0.2"')
