"""A tunnel brings every visitor from loopback, and one's guesses must not hold up the others."""

import pytest
from django.test import Client

from campaign.models import Account
from campaign.table.limits import attempts

NAME, PASSWORD = "table.example.org", "a long night by the fire"


@pytest.fixture(autouse=True)
def _online(table, settings):
    settings.PUBLIC_URL = f"https://{NAME}"
    Account.objects.create_user("Anaïs", password=PASSWORD)


def through_the_tunnel(forwarded_for=None):
    return {"Host": NAME} | ({"X-Forwarded-For": forwarded_for} if forwarded_for else {})


def signs_in(password, headers, client=None, name="Anaïs", **meta):
    typed = {"username": name, "password": password}
    return (client or Client()).post("/sign-in", typed, headers=headers, **meta).status_code


def types(code, headers):
    return Client().get("/join", {"code": code}, headers=headers).status_code


def test_a_strangers_wrong_passwords_hold_up_that_stranger_alone():
    # What the stranger writes in the header comes before what the tunnel adds.
    tries = [signs_in("wrong", through_the_tunnel(f"10.0.0.{n}, 192.0.2.1")) for n in range(60)]
    assert tries == [200] * 10 + [429] * 50
    assert signs_in(PASSWORD, through_the_tunnel("192.0.2.2")) == 302
    assert signs_in(PASSWORD, {"Host": "localhost:8000"}) == 302


def test_a_tunnel_that_names_nobody_leaves_the_gms_laptop_free():
    assert [signs_in("wrong", through_the_tunnel()) for _ in range(11)][-1] == 429
    assert signs_in(PASSWORD, {"Host": "localhost:8000"}) == 302


def test_made_up_addresses_give_fifty_guesses_in_all(later):
    tries = [signs_in("wrong", through_the_tunnel(f"192.0.2.{n}")) for n in range(52)]
    assert tries == [200] * 50 + [429] * 2
    assert signs_in(PASSWORD, {"Host": "localhost:8000"}) == 302
    later(301)
    assert signs_in(PASSWORD, through_the_tunnel("192.0.2.99")) == 302


def test_a_browser_where_the_gm_has_signed_in_is_never_held_up_by_others():
    phone, other_gm, tunnel = Client(), Client(), through_the_tunnel()
    Account.objects.create_user("Alex", password=PASSWORD)
    for browser, name in ((phone, "Anaïs"), (other_gm, "Alex")):
        assert signs_in(PASSWORD, tunnel, browser, name) == 302
        browser.post("/sign-out", headers=tunnel)
    assert [signs_in("wrong", tunnel) for _ in range(11)][-1] == 429
    assert signs_in("wrong", tunnel, other_gm) == 429
    assert signs_in(PASSWORD, tunnel, phone) == 302
    phone.post("/sign-out", headers=tunnel)
    assert [signs_in("wrong", tunnel, phone) for _ in range(11)] == [200] * 10 + [429]


def test_only_loopback_with_a_public_url_is_taken_for_a_tunnel(settings):
    def eleventh(**meta):
        claims = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in range(11))
        return [signs_in("wrong", claim, **meta) for claim in claims][-1]

    assert eleventh(REMOTE_ADDR="192.168.1.9") == 429
    settings.PUBLIC_URL = ""
    assert eleventh() == 429


def test_a_strangers_wrong_codes_hold_up_that_stranger_alone(table):
    code = table.campaign.join_code
    tries = [types(f"0{n:05}", through_the_tunnel("192.0.2.1")) for n in range(31)]
    assert tries == [200] * 30 + [429]
    assert types(code, through_the_tunnel("192.0.2.1")) == 429
    assert types(code, through_the_tunnel("192.0.2.2")) == 302


def test_made_up_addresses_give_a_bounded_number_of_codes(table, monkeypatch):
    monkeypatch.setattr(attempts, "MAX_WRONG_CODES", 2)
    tries = [types(f"0{n:05}", through_the_tunnel(f"192.0.2.{n}")) for n in range(11)]
    assert tries == [200] * 10 + [429]


def test_a_visitors_page_and_socket_have_one_address(rf):
    page = rf.get("/", headers=through_the_tunnel("2001:db8::1"))
    headers = [(b"host", NAME.encode()), (b"x-forwarded-for", b"2001:db8::2")]
    socket = {"client": ("127.0.0.1", 4000), "headers": headers}
    assert attempts.address_of(page) == attempts.address_of_socket(socket) == "tunnel 2001:db8::/64"
