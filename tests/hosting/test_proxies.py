"""An evening through each proxy of deploy/, with TLS, set up as the systemd unit is."""

import base64
import hashlib
import json
import sys
from urllib.parse import urlsplit

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from playwright.sync_api import expect, sync_playwright
from websockets.sync.client import connect

from campaign.table.limits.attempts import MAX_WRONG_CODES
from tests.browser.screens import (
    LAPTOP,
    PASSWORD,
    PHONE,
    Screen,
    find_chromium,
    invitation_of,
)
from tests.daphne_server import Server
from tests.hosting.proxies import NAME, Caddy, Nginx
from tests.hosting.visitors import PUBLIC_URL, get

# Keeps each wake lock that Chromium grants.
WATCH_LOCKS = """
  window.locks = [];
  const request = WakeLock.prototype.request;
  WakeLock.prototype.request = async function (type) {
    return locks[locks.push(await request.call(this, type)) - 1];
  };
"""


@pytest.fixture(scope="module", params=[Caddy, Nginx], ids=lambda kind: kind.program)
def door(request, new_data_folder):
    if not request.param.is_installed():
        pytest.skip(f"{request.param.program} is not installed")
    settings = {"VEILLEE_PUBLIC_URL": PUBLIC_URL, "VEILLEE_TRUSTED_PROXIES": "127.0.0.1"}
    server = Server(new_data_folder(), settings)
    with request.param(server.port) as proxy, server:
        proxy.server = server
        yield proxy
    assert "Traceback" not in server.log


def send(door, method, path, headers=(), source="127.0.0.1", **options):
    transport = httpx.HTTPTransport(verify=door.trust(), local_address=source)
    with httpx.Client(transport=transport, trust_env=False, timeout=60) as client:
        return client.request(
            method,
            f"https://127.0.0.1:{door.port}{path}",
            headers={"Host": NAME, **dict(headers)},
            extensions={"sni_hostname": NAME},
            **options,
        )


def test_plain_http_is_sent_to_https_for_good(door):
    moved = get(f"http://127.0.0.1:{door.plain_port}/join?a=b", headers={"Host": NAME})
    target = urlsplit(moved.headers["Location"])
    assert (target.scheme, target.hostname, target.path) == ("https", NAME, "/join")
    assert send(door, "GET", "/").headers["Strict-Transport-Security"] == "max-age=15552000"


def test_a_program_rolls_and_hears_it_on_its_socket(door):
    token = {"Authorization": f"Bearer {door.server.demo()['gm_token']}"}
    after = send(door, "GET", "/api/v1/table", token).json()["seq"]
    address = f"ws://{NAME}/api/v1/live?after={after}"  # Over a link that is already TLS.
    with connect(address, sock=door.connect(), additional_headers=token) as socket:
        send(door, "POST", "/api/v1/actions/roll", token, json={"expression": "1d1+4"})
        while not (entries := json.loads(socket.recv(60)).get("entries")):
            pass
    assert entries[0]["total"] == 5


def test_the_limit_on_bodies_is_veillees_own(door):
    # Over the 1 MB that nginx allows by default.
    assert send(door, "POST", "/api/v1/actions/say", content=bytes(2**21)).status_code in (401, 413)
    refused = send(door, "POST", "/api/v1/actions/say", content=bytes(17 * 2**20))
    assert refused.status_code == 413
    assert "too large" in refused.json()["error"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs several loopback addresses")
def test_one_visitors_wrong_codes_do_not_hold_up_another(door):
    def types(code, source, claim):
        headers = {"X-Forwarded-For": claim}
        return send(door, "GET", f"/join?code={code}", headers, source).status_code

    for number in range(MAX_WRONG_CODES):
        types(f"AAAA{number:02}", "127.0.0.2", claim=f"127.0.1.{number}")
    code = door.server.demo()["join_code"]
    assert types(code, "127.0.0.2", claim="127.0.0.3") == 429
    assert types(code, "127.0.0.3", claim="127.0.0.2") == 302


def chromium_options(door):
    """It finds the public name on loopback, no other name at all, and trusts that one key."""
    with door.connect() as link:
        key = x509.load_der_x509_certificate(link.getpeercert(binary_form=True)).public_key()
    digest = hashlib.sha256(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo))
    return {
        "executable_path": find_chromium(),
        "args": [
            f"--host-resolver-rules=MAP {NAME} 127.0.0.1:{door.port}, MAP * ~NOTFOUND",
            f"--ignore-certificate-errors-spki-list={base64.b64encode(digest.digest()).decode()}",
            "--no-proxy-server",
        ],
    }


@pytest.mark.skipif(not find_chromium(), reason="Chromium is not installed")
def test_a_phone_joins_plays_stays_awake_and_may_install_the_page(door, tmp_path):
    with sync_playwright() as playwright:
        options = chromium_options(door)
        gm = Screen(playwright.chromium.launch(**options), LAPTOP, "en")
        gm.page.goto(PUBLIC_URL + urlsplit(door.server.gm_link).path)
        gm.page.fill("[name=username]", "Dominique")
        gm.page.fill("[name=password]", PASSWORD)
        gm.page.press("[name=password]", "Enter")
        gm.page.get_by_role("button", name="Play the demo").click()
        gm.expect_link("live")
        invitation = invitation_of(gm)
        assert invitation.startswith(f"{PUBLIC_URL}/join/")

        # With a profile on disk: nothing is installed from a private window.
        profile = playwright.chromium.launch_persistent_context(tmp_path, **options, **PHONE)
        profile.grant_permissions(["screen-wake-lock"])
        profile.add_init_script(WATCH_LOCKS)
        phone = profile.new_page()
        phone.clock.install()
        phone.goto(invitation)
        phone.get_by_role("button", name="Maëlle").tap()
        expect(phone.locator("body")).to_have_attribute("data-link", "live")
        cookies = [*gm.context.cookies(), *profile.cookies()]
        assert {"sessionid", "csrftoken", "seat"} <= {c["name"].split("-")[0] for c in cookies}
        assert all(cookie["secure"] for cookie in cookies)

        devtools = profile.new_cdp_session(phone)
        assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        manifest = json.loads(devtools.send("Page.getAppManifest")["data"])
        assert manifest["start_url"] == urlsplit(phone.url).path

        def expect_locks(*released):
            phone.wait_for_function(
                "(states) => `${locks.map((lock) => lock.released)}` === `${states}`",
                arg=list(released),
            )

        expect_locks(False)
        phone.clock.fast_forward("31:00")
        expect_locks(True)
        gm.roll("1d1 # wake up")
        expect(phone.locator("#feed")).to_contain_text("wake up")
        expect_locks(True, False)
    assert Screen.faults == []
