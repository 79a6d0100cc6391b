import httpx
import pytest

from tests.daphne_server import Server
from tests.hosting.visitors import PUBLIC_URL


@pytest.fixture(scope="session")
def hosted(new_data_folder):
    """One server for all the tests that leave it running."""
    folder = new_data_folder()
    with Server(folder, {"VEILLEE_PUBLIC_URL": f"{PUBLIC_URL}/"}, options=["--demo"]) as server:
        yield server


@pytest.fixture
def http(hosted):
    with httpx.Client(base_url=hosted.url, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture
def stopped(new_data_folder):
    """An installation that has been started before."""
    server = Server(new_data_folder())
    yield server
    server.kill()


@pytest.fixture
def unstarted(tmp_path):
    server = Server(tmp_path / "data")
    yield server
    server.kill()
