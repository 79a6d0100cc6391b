import socket
from urllib.parse import urlsplit

import pytest
from django.core import checks

from config import public_url
from tests.hosting.visitors import PUBLIC_URL, get

PROXIES = {
    "keeps Host": {"Host": "table.example"},
    "keeps Host, tells the scheme": {"Host": "table.example", "X-Forwarded-Proto": "https"},
    "rewrites Host, tells the scheme": {"X-Forwarded-Proto": "https"},
    "names its upstream": {"Host": "veillee:8000", "X-Forwarded-Proto": "https"},
    "forwards Host": {"Host": "veillee.internal", "X-Forwarded-Host": "table.example"},
}


def send_form(hosted, http, headers, origin):
    """Open the GM's form, then send it back empty. Returns its cookie and the final status."""
    path = urlsplit(hosted.gm_link).path
    page = get(hosted.url + path, headers=headers)
    assert page.status_code == 200
    cookie = next(c for c in page.headers.get_list("set-cookie") if c.startswith("csrftoken="))
    pair = cookie.partition(";")[0]
    answer = http.post(
        path,
        data={"csrfmiddlewaretoken": pair.partition("=")[2]},
        headers={**headers, "Origin": origin, "Cookie": pair},
    )
    return cookie, answer.status_code


@pytest.mark.parametrize("proxy", PROXIES)
def test_forms_pass_a_proxy_with_secure_cookies(hosted, http, proxy):
    cookie, status = send_form(hosted, http, PROXIES[proxy], PUBLIC_URL)
    assert "; Secure" in cookie
    assert status == 200


def test_forms_pass_a_proxy_that_says_nothing(hosted, http):
    assert send_form(hosted, http, {}, PUBLIC_URL)[1] == 200


@pytest.mark.parametrize("host", ["localhost:8000", "192.168.1.20:8000"])
def test_plain_http_works_at_the_same_time(hosted, http, host):
    cookie, status = send_form(hosted, http, {"Host": host}, f"http://{host}")
    assert "; Secure" not in cookie
    assert status == 200


def test_another_site_cannot_send_forms(hosted, http):
    assert send_form(hosted, http, PROXIES["keeps Host"], "https://other.example")[1] == 403


def test_local_names_are_known(http):
    machine = socket.gethostname().partition(".")[0]
    for host in ("localhost", "10.1.2.3:8000", "[::1]:8000", machine, f"{machine}.local:8000"):
        assert http.get("/healthz", headers={"Host": host}).status_code == 200, host


@pytest.mark.parametrize("host", ["other.example", "127.0.0.1.other.example", "no.such<name>"])
def test_other_names_are_told_what_to_set(http, host):
    response = http.get("/", headers={"Host": host, "X-Forwarded-Proto": "https"})
    assert response.status_code == 400
    assert "VEILLEE_PUBLIC_URL" in response.text


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Table.Example/ ", "https://table.example"),
        ("https://table.example:443", "https://table.example"),
        ("https://table.example:8443", "https://table.example:8443"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
    ],
)
def test_the_url_is_spelt_as_browsers_do(typed, origin):
    assert public_url.normalise(typed) == origin
    assert public_url.is_valid(origin)


@pytest.mark.parametrize(
    "url", ["table.example", "ftp://a.example", "https://a.example/b", "https://a.example:99999"]
)
def test_a_wrong_url_fails_the_system_checks(settings, url):
    settings.PUBLIC_URL = public_url.normalise(url)
    assert "veillee.E001" in [error.id for error in checks.run_checks()]


def test_a_tunnel_that_lets_plain_http_in_is_answered_with_https(http):
    page = {"Host": "table.example", "X-Forwarded-Proto": "http", "Accept": "text/html"}
    assert http.get("/join?a=b", headers=page).headers["Location"] == f"{PUBLIC_URL}/join?a=b"
    # From a browser on HTTPS, through a second proxy that says "http": this must not loop.
    assert http.get("/", headers={**page, "Sec-Fetch-Mode": "navigate"}).status_code == 200


def test_a_browser_that_sends_no_fetch_headers_is_redirected_once(hosted):
    page = {"Host": "table.example", "X-Forwarded-Proto": "http", "Accept": "text/html"}
    cookie = get(hosted.url, headers=page).headers["Set-Cookie"]
    assert "; Secure" in cookie  # So it comes back over HTTPS only.
    assert get(hosted.url, headers={**page, "Cookie": cookie.partition(";")[0]}).status_code == 200


def test_the_home_network_is_not_held_to_https(http):
    page = http.get("/", headers={"Host": "192.168.1.20:8000", "Accept": "text/html"})
    assert page.status_code == 200
    assert "Strict-Transport-Security" not in page.headers
    assert "manifest" not in page.text


@pytest.mark.parametrize("table", ["//other.example/", "/join/secret/", "/play/x/"])
def test_the_installed_page_opens_on_a_table_or_at_home(http, table):
    assert http.get("/manifest.webmanifest", params={"table": table}).json()["start_url"] == "/"


@pytest.mark.slow
def test_djangos_deployment_checks_are_clean(hosted):
    result = hosted.run("check", "--deploy", "--fail-level", "WARNING")
    assert (result.returncode, result.stderr) == (0, "")
    assert "no issues" in result.stdout
