"""A French demo that the first release stored on day 2, on d20, opens with its progress.

The ford was read and both its cues played, and the next three scenes were marked as done. In the
fifth, the text was read, the roster shown, the dust breathed then undone, and the crate opened.
"""

from pathlib import Path

import pytest

from campaign.models import Journey
from campaign.story.notebook.models import Kind
from campaign.story.steps.menu import faults_in
from tests.archive.archives import comes_back, imported
from tests.archive.demo.playing import Story
from tests.cast import sole

STORED = Path(__file__).with_name("under_way")
PARACHUTE = "Le parachute orange"


@pytest.fixture
def story(db):
    return Story.of(imported((STORED / "campaign.veillee.zip").read_bytes()))


def progress(story):
    """By scene: whether its text was shown, and the words of the buttons that were pressed."""
    with story.scenes() as scenes:
        every = {
            title: (
                any(each.shown[Kind.PASSAGE] for each in passages),
                [it.phrase.words for each in passages for it in each.buttons if it.uses],
            )
            for title, passages in scenes.items()
        }
    return {title: each for title, each in every.items() if any(each)}


def entry(story, kind, words):
    journal = story.gm.journal("fr")
    return next(it["seq"] for it in journal if it["kind"] == kind and words in it["text"])


def test_its_progress_is_kept_and_its_entries_are_undone(story):
    at_the_ford = (True, ["Lancer l’embuscade", "Ils fuient : fouiller le nid"])
    roster = "Montrer le tableau de service"
    assert progress(story) == {
        "Le gué": at_the_ford,
        PARACHUTE: (True, [roster, "Ouvrir la caisse"]),
    }
    with story.scenes() as scenes:
        assert len(scenes) == 16
        assert [fault for each in scenes.values() for fault in faults_in(each[0].part.source)] == []
    seen = comes_back(story.gm, "Maëlle").everything()
    assert ("parachute flaps" in seen, "sleepers’ dreams" in seen) == (True, False)

    story.gm.does("undo", entry=entry(story, "cue", "Ouvrir la caisse"))
    story.gm.does("undo", entry=entry(story, "scene", PARACHUTE))
    story.gm.does("undo", entry=entry(story, "scene_done", "La prairie de verre"))
    assert progress(story)[PARACHUTE] == (False, [roster])
    story.taps(PARACHUTE, "Ouvrir la caisse")
    finds = story.gm.section("loot")[-1]["finds"]
    assert len(finds) == 4

    story.taps("La source", "L’anguille attaque")
    eel = story.gm.section("enemies")[-1]
    assert (eel["name"], eel["hp"]) == ("Anguille-lanterne", 12)


@pytest.mark.slow
def test_it_plays_to_its_end(story):
    story.plays_to_the_end()
    assert sole(Journey, story).position == 132_000
    assert "tabouret vide" in story.gm.section("story")["facts"][-1]["text"]
