import io
from zipfile import ZipFile

import pytest

from campaign.story.adventures.models import Adventure, Attachment
from campaign.story.sound import files, urls
from tests.archive.archives import exported, imported
from tests.story.playing.column import Column
from tests.story.sound.sound_examples import sent, uploaded

CONTENT = bytes(range(256)) * 4


def fetch(person, key, wanted=""):
    return person.client.get(f"{person.home}sound/{key}", headers={"Range": wanted})


def heard(person):
    return [(each["channel"], each["key"]) for each in person.section("sound")["tracks"]]


def test_a_sound_reaches_players_only_while_it_plays_and_never_its_name(table):
    key = uploaded(table, "The butler did it.mp3", CONTENT).digest
    seats = table.gm, table.ilan, table.screen
    assert [fetch(each, key).status_code for each in seats] == [200, 404, 404]
    table.gm.does("play_sound", channel="music", sound=key)
    assert {fetch(each, key).content for each in seats} == {CONTENT}
    assert heard(table.ilan) == heard(table.screen) == [("music", key)]
    received = table.ilan.everything() + table.screen.everything()
    assert "butler" not in received + str(fetch(table.ilan, key).headers)
    table.gm.does("play_sound", channel="music")
    assert (heard(table.ilan), fetch(table.ilan, key).status_code) == ([], 404)


def test_ranges(table, monkeypatch):
    monkeypatch.setattr(urls, "LONGEST_RANGE", 500)
    key = uploaded(table, "Song.mp3", CONTENT).digest
    for wanted, first, last in [
        ("0-1", 0, 1),  # As Safari begins.
        ("1000-", 1000, 1023),
        ("-4", 1020, 1023),
        ("600-99999", 600, 1023),
        ("0-", 0, 499),
    ]:
        answer = fetch(table.gm, key, f"bytes={wanted}")
        assert (answer.status_code, answer["Content-Range"]) == (206, f"bytes {first}-{last}/1024")
        assert (answer.content, answer["Content-Type"]) == (CONTENT[first : last + 1], "audio/mpeg")
    assert fetch(table.gm, key, "bytes=1024-").status_code == 416


def test_playing_it_again_does_not_restart_it(table, later):
    table.gm.does("play_sound", channel="ambience", sound="rain")
    [first] = table.ilan.section("sound")["tracks"]
    later(60)
    table.gm.does("play_sound", channel="ambience", sound="rain")
    assert table.ilan.section("sound")["tracks"] == [first]
    table.gm.does("play_sound", channel="ambience", sound="wind")
    assert table.ilan.section("sound")["tracks"][0]["since"] == first["since"] + 60_000


def test_the_silence_of_a_night_event_cuts_it(table):
    table.gm.does("play_sound", channel="ambience", sound="fire")
    table.gm.does("call_night", script="echo_echo")
    assert not table.screen.section("sound")["is_silenced"]  # It would give the event away.
    table.gm.does("reveal_event")
    table.gm.tries("set_silence", silence=True)
    assert all(it.section("sound")["is_silenced"] for it in (table.gm, table.ilan, table.screen))
    table.gm.does("set_silence", silence=False)
    assert not table.ilan.section("sound")["is_silenced"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("Song.pdf", CONTENT, "Choose an MP3"),
        ("Song.mp3", b"", "empty"),
        ("Song.mp3", CONTENT * 2, "at most 0 MB"),
    ],
)
def test_a_file_that_is_refused(table, monkeypatch, name, content, cause):
    monkeypatch.setattr(files, "MAX_SOUND_BYTES", len(CONTENT))
    assert cause in table.gm.is_refused("add_sound", **sent(table, name, content))


def test_one_button_sets_backdrop_and_sound_which_then_travel(table):
    key = uploaded(table, "Gigue d’été.ogg", CONTENT).digest
    uploaded(table, "Unused.ogg", b"other")
    text = "# Here\n\n[[/backdrop inn; /music Gigue d’été; /ambience fire|Enter]]\n"
    Column(table, text).presses("Enter")
    assert heard(table.ilan) == [("music", key), ("ambience", "fire")]
    assert table.ilan.section("backdrop")["place"] == "inn"

    adventure = Adventure.objects.filter(campaign=table.campaign).last()
    download = table.gm.client.get(f"{table.gm.home}adventure/{adventure.pk}/zip")
    archive = ZipFile(io.BytesIO(download.getvalue()))
    assert [it for it in archive.namelist() if it.endswith(".ogg")] == ["Gigue d’été.ogg"]
    before = set(Attachment.objects.values_list("pk", flat=True))
    imported(exported(table.gm))
    assert bytes(Attachment.objects.exclude(pk__in=before).get(digest=key).content) == CONTENT


def test_a_link_to_a_sound_plays_it(table):
    key = uploaded(table, "Storm.ogg", CONTENT).digest
    Column(table, "# Here\n\nOutside: [[Storm.ogg]].\n").presses("Storm", "Ambience")
    assert heard(table.ilan) == [("ambience", key)]
