import pytest
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.test import Client

from campaign.models import Account
from campaign.table.limits.attempts import MAX_WRONG_PASSWORDS

OLD, NEW = "a long night by the fire", "embers until the dawn"


@pytest.fixture(autouse=True)
def account(db):
    cache.clear()
    return Account.objects.create_user("Anaïs", password=OLD)


def signs_in(password, client=None, name="Anaïs", address="192.0.2.1"):
    typed = {"username": name, "password": password}
    return (client or Client()).post("/sign-in", typed, REMOTE_ADDR=address)


def test_a_change_needs_the_current_one_and_signs_other_devices_out(client):
    phone = Client()
    for browser in (client, phone):
        signs_in(OLD, browser)
    refused = client.post("/password", {"current": "wrong", "password": NEW}).text
    assert "not your current password" in refused
    assert NEW in refused
    assert "too short" in client.post("/password", {"current": OLD, "password": "short"}).text
    changed = client.post("/password", {"current": OLD, "password": NEW}, follow=True)
    assert "Your password is changed" in changed.text
    assert "Your campaigns" not in phone.get("/").text
    assert [signs_in(each).status_code for each in (OLD, NEW)] == [200, 302]


def test_the_command_resets_one_and_ends_its_cool_off(client):
    signs_in(OLD, client)
    for _ in range(MAX_WRONG_PASSWORDS):
        signs_in("wrong")
    password = call_command("password", "anaïs").splitlines()[-1]
    assert "Your campaigns" not in client.get("/").text
    assert [signs_in(each).status_code for each in (OLD, password)] == [200, 302]


@pytest.mark.parametrize("typed", ["anaïs", "ANAÏS", " Anaïs "])
def test_a_name_signs_in_whatever_its_case(typed):
    assert signs_in(OLD, name=typed).status_code == 302


def test_stored_names_that_differ_only_by_case_each_sign_in_as_typed(account):
    twin = Account.objects.create_user("ANAÏS", password=NEW)
    for each, password in ((account, OLD), (twin, NEW)):
        client = Client()
        signs_in(password, client, each.username)
        assert client.session["_auth_user_id"] == str(each.pk)
    assert signs_in(OLD, name="ANAÏS").status_code == 200
    assert call_command("password", "ANAÏS").startswith("ANAÏS")
    with pytest.raises(CommandError, match="Anaïs, ANAÏS"):
        call_command("password", "anaïs")


def test_every_spelling_of_a_name_shares_one_count_of_wrong_passwords():
    for _ in range(MAX_WRONG_PASSWORDS):
        signs_in("wrong", name="anaïs")
    assert signs_in(OLD, name="ANAÏS").status_code == 429


def test_the_command_lists_the_names_that_it_knows(account):
    with pytest.raises(CommandError, match="The accounts are: Anaïs"):
        call_command("password", "Ana")
    account.delete()
    with pytest.raises(CommandError, match="no account yet"):
        call_command("password", "Ana")


@pytest.mark.parametrize("name", ["Anaïs", "Nobody"])
def test_wrong_passwords_cool_off_one_name_at_one_address(name, later):
    Account.objects.create_user("Alex", password=NEW)
    tries = [signs_in("wrong", name=name).status_code for _ in range(MAX_WRONG_PASSWORDS)]
    assert set(tries) == {200}
    refused = signs_in(OLD, name=name)
    assert (refused.status_code, refused["Retry-After"]) == (429, "300")
    assert "Try again in 5 minutes" in refused.text
    assert f'value="{name}"' in refused.text
    assert signs_in(NEW, name="Alex").status_code == 302
    assert signs_in(OLD, address="192.0.2.2").status_code == 302
    later(299)
    assert "in 1 minute." in signs_in(OLD, name=name).text
    later(2)
    assert signs_in(OLD, name=name).status_code != 429


def test_a_right_password_clears_the_count():
    for _ in range(2):
        for _ in range(MAX_WRONG_PASSWORDS - 1):
            signs_in("wrong")
        assert signs_in(OLD).status_code == 302


def test_an_ipv6_subscriber_is_one_address():
    for host in range(MAX_WRONG_PASSWORDS):
        signs_in("wrong", address=f"2001:db8::{host}")
    assert signs_in(OLD, address="2001:db8::ffff").status_code == 429
    assert signs_in(OLD, address="2001:db8:1::1").status_code == 302


def test_an_open_session_cannot_guess_its_password_either(client):
    signs_in(OLD, client)
    for _ in range(MAX_WRONG_PASSWORDS):
        client.post("/password", {"current": "wrong", "password": NEW})
    assert client.post("/password", {"current": OLD, "password": NEW}).status_code == 429
    assert "Your campaigns" in client.get("/").text
