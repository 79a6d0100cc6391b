import shutil
from types import SimpleNamespace

import pytest

from tests.backups.installations import LATEST, Caller, seats_of, succeeds, unpack
from tests.daphne_server import Server


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """An installation in play, up to date, and its backup. Copying it spares a test the setup."""
    folder = tmp_path_factory.mktemp("model")
    server = Server(unpack(LATEST, folder / "data"))
    server.start().stop()
    shutil.rmtree(server.data_folder / "backups", ignore_errors=True)
    succeeds(server, "backup")  # Today's, so that no server takes one behind a test's back.
    [backup] = (server.data_folder / "backups").iterdir()
    return SimpleNamespace(folder=server.data_folder, backup=backup)


@pytest.fixture
def home(model, tmp_path):
    """A copy of the model, not yet started."""
    server = Server(shutil.copytree(model.folder, tmp_path / "home"))
    yield server
    server.kill()
    assert "Traceback" not in server.log


@pytest.fixture
def elsewhere(model, tmp_path):
    """A new machine."""
    shutil.copytree(model.folder / "static", tmp_path / "elsewhere" / "static")
    server = Server(tmp_path / "elsewhere")
    yield server
    server.kill()
    assert "Traceback" not in server.log


@pytest.fixture
def ilan(home):
    return Caller(home, seats_of(LATEST)["ilan"])
