import pytest

from config import checks
from tests.hosting.visitors import PUBLIC_URL, assert_refused


@pytest.fixture(autouse=True)
def _room_enough(monkeypatch):
    monkeypatch.setattr(checks, "LITTLE_ROOM", 0)


def test_every_mistake_is_told_at_once_and_no_password_with_it(unstarted):
    unstarted.env |= {
        "VEILLEE_PUBLIC_URL": "https://me:hunter2@table.example",
        "DATABASE_URL": "mysql://me:hunter2@127.0.0.1/table",
        "VEILLEE_TRUSTED_PROXIES": "caddy",
        "REDIS_URL": "127.0.0.1",
    }
    result = unstarted.run(*unstarted.arguments)
    assert_refused(
        result, "such as https://", "postgresql://user:", "redis://:password", "172.16.0.0/12"
    )
    assert "hunter2" not in result.stderr
    assert not unstarted.data_folder.exists()


def test_sound_settings_raise_no_warning(settings):
    settings.PUBLIC_URL = PUBLIC_URL
    assert checks.warnings() == []


@pytest.mark.parametrize(
    ("url", "debug", "hint"),
    [("http://table.example", False, "write https://"), (PUBLIC_URL, True, "VEILLEE_DEBUG")],
)
def test_an_unsafe_choice_is_warned_of(settings, url, debug, hint):
    settings.PUBLIC_URL, settings.DEBUG = url, debug
    [warning] = checks.warnings()
    assert hint in warning


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("VEILLEE_PUBLICURL", "VEILLEE_PUBLIC_URL"), ("VEILLEE_DATA_DIR", "VEILLEE_DATA")],
)
def test_so_is_a_misspelt_name(monkeypatch, typed, meant):
    monkeypatch.setenv(typed, "anything")
    assert checks.warnings() == [f"{typed} is not a setting of Veillée. Did you mean {meant}?"]


def test_and_a_disk_nearly_full(monkeypatch):
    monkeypatch.setattr(checks, "LITTLE_ROOM", 2**60)
    [warning] = checks.warnings()
    assert "Free some space" in warning
