"""From one installation to another, with real commands and real servers."""

import re
import sqlite3
from contextlib import closing

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.archive.archives import contents, unzipped, zipped
from tests.cast import soup
from tests.daphne_server import Server
from tests.hosting.visitors import assert_refused

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def home(new_data_folder):
    with Server(new_data_folder(), options=["--demo"]) as server:
        yield server
    assert "Traceback" not in server.log


@pytest.fixture(scope="module")
def file(home, tmp_path_factory):
    """Exported with no name, while there is one campaign and its server runs."""
    folder = tmp_path_factory.mktemp("exports") / "not there yet"
    assert home.run("export", f"{folder}/").returncode == 0
    [path] = folder.iterdir()
    return path


def browser(server):
    return httpx.Client(base_url=server.url, trust_env=False, timeout=60, follow_redirects=True)


def submit(http, page, address, files=None, **fields):
    token = soup(page.text).select_one("[name=csrfmiddlewaretoken]")["value"]
    return http.post(address, data={"csrfmiddlewaretoken": token, **fields}, files=files)


def sign_up(http, server):
    account = {"username": "Camille", "password": "correct horse"}
    return submit(http, http.get(server.gm_link), server.gm_link, **account)


def test_export_names_its_campaign_and_overwrites_nothing(home, file, tmp_path):
    assert re.fullmatch(r"the-drowned-shores-[\d-]{10}\.veillee\.zip", file.name)
    home.demo("fr")
    target = tmp_path / "copy.zip"
    several = home.run("export", str(target))
    assert_refused(several, "several campaigns", "The Drowned Shores")
    assert_refused(home.run("export", "Nowhere"), "No campaign is called")
    assert_refused(home.run("export", "drowned", str(tmp_path / "no" / "x.zip")), "Cannot write")

    target.write_text("precious")
    assert_refused(home.run("export", "the drowned shores", str(target)), "already exists")
    assert target.read_text() == "precious"
    identifier = re.search(r"(\S+) +\S+ +The Drowned Shores", several.stderr)[1]
    # An action in progress neither holds the export up nor shows in it.
    with closing(sqlite3.connect(home.data_folder / "veillee.sqlite3")) as database:
        database.execute("UPDATE campaign_creature SET name = 'Uncommitted'")
        assert home.run("export", identifier, str(target), "--force").returncode == 0
    assert unzipped(target.read_bytes()) == unzipped(file.read_bytes())
    assert list(tmp_path.iterdir()) == [target]


def test_import_on_a_new_installation_before_it_has_a_gm(file, tmp_path):
    away = Server(tmp_path / "away")
    assert_refused(away.run("import", str(tmp_path / "absent.zip")), "Cannot read")
    assert_refused(away.run("import", __file__), "not a zip")
    invitation = re.search(r"/join/\S+", away.run("import", str(file)).stdout)[0]
    with away, browser(away) as http:
        assert "Maëlle" in http.get(invitation).text
        export = soup(sign_up(http, away).text).select_one("[href$=export]")["href"]
        assert contents(http.get(export).content) == contents(file.read_bytes())

    with closing(sqlite3.connect(away.data_folder / "veillee.sqlite3")) as database:
        with database:
            database.execute("UPDATE campaign_campaign SET deleted_at = '2020-01-01 00:00:00'")
        with away:
            assert database.execute("SELECT count(*) FROM campaign_entry").fetchone() == (0,)


def test_the_page_takes_a_large_file_and_deleting_closes_sockets(home, file):
    padded = zipped(unzipped(file.read_bytes()) | {"padding": b"x" * 20 * 2**20}, compression=0)
    upload = {"archive": ("large.zip", padded)}
    with browser(home) as http:
        http.cookies["may-import"] = "made-up"
        assert http.post("/campaigns/import", files=upload).status_code == 413
    with browser(home) as http:
        page = sign_up(http, home)
        assert "was imported" in submit(http, page, "/campaigns/import", upload).text
        assert submit(http, page, "/campaigns/new", upload).status_code == 413

        headers = {"Authorization": f"Bearer {home.demo('fr')['player_tokens'][0]}"}
        campaign = http.get("/api/v1/table", headers=headers).json()["campaign"]["id"]
        url = f"ws://127.0.0.1:{home.port}/api/v1/live"
        with connect(url, additional_headers=headers, proxy=None) as live:
            live.recv(timeout=60)
            submit(http, page, f"/campaigns/{campaign}/delete")
            with pytest.raises(ConnectionClosed) as closed:
                live.recv(timeout=60)
        assert closed.value.rcvd.code == 4403
