import logging
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.http import HttpResponse
from django.urls import include, path

from config import data_folder
from config.logs import HideRequestPath


def fail(request, secret):
    raise RuntimeError("a bug")


def picture(request):
    response = HttpResponse(b"x" * 1000, content_type="image/webp")
    response.set_cookie("seat", "held")
    return response


urlpatterns = [
    path("fail/<secret>", fail),
    path("picture", picture),
    path("", include("config.urls")),
]


@pytest.fixture
def own_urls(settings):
    settings.ROOT_URLCONF = __name__


@pytest.mark.parametrize(("page", "status"), [("/", 200), ("/no-such-page", 404)])
def test_pages_are_guarded_and_compressed(http, page, status):
    response = http.get(page)
    assert response.status_code == status
    assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert response.headers["Referrer-Policy"] == "same-origin"
    assert response.headers["Content-Encoding"] == "gzip"
    assert "URLconf" not in response.text


@pytest.mark.parametrize(("asked", "spoken"), [("fr-FR,fr;q=0.9", "fr"), ("de", "en")])
def test_the_browser_chooses_the_language(http, asked, spoken):
    assert http.get("/", headers={"Accept-Language": asked}).headers["Content-Language"] == spoken


def test_a_mistyped_secret_link_stays_out_of_the_log(hosted, http):
    http.get("/mistyped-secret")
    http.get("/healthz")
    assert "mistyped-secret" not in hosted.log


@pytest.mark.django_db
def test_a_crash_is_logged_with_its_route_and_not_its_path(client, own_urls, caplog):
    (stderr,) = [h for h in logging.getLogger().handlers if h.name == "stderr"]
    assert isinstance(stderr.filters[0], HideRequestPath)
    client.raise_request_exception = False
    assert client.get("/fail/sésame").status_code == 500
    assert "Internal Server Error: /fail/<secret>" in caplog.text
    assert "a bug" in caplog.text
    assert "same" not in caplog.records[0].getMessage()


def test_pictures_are_not_compressed_again(client, own_urls):
    assert "Content-Encoding" not in client.get("/picture", headers={"Accept-Encoding": "gzip"})


def test_any_cookie_is_secure_over_https_only(client, own_urls):
    assert client.get("/picture", secure=True).cookies["seat"]["secure"]
    assert not client.get("/picture").cookies["seat"]["secure"]


@pytest.mark.django_db
def test_healthz_needs_the_database(client):
    assert client.get("/healthz").status_code == 200
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE django_migrations")
    assert client.get("/healthz").status_code == 503


@pytest.mark.django_db
@pytest.mark.skipif(connection.vendor != "sqlite", reason="These settings are SQLite's own.")
def test_sqlite_syncs_its_log_at_each_commit():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)
    assert connection.transaction_mode == "IMMEDIATE"


def test_racing_starts_agree_on_one_key(tmp_path):
    uncached = data_folder.secret_key.__wrapped__
    with ThreadPoolExecutor(16) as pool:
        (key,) = set(pool.map(uncached, [tmp_path / "one"] * 16))
    assert len(key) >= 50
    assert key != uncached(tmp_path / "another")
