"""How steps are read, and how their mistakes are worded."""

import re

import pytest
from django.utils import translation

from campaign.story.steps.reading import Button, Mistake, parse
from campaign.story.steps.registry import STEPS
from campaign.table.icons import icon
from tests.archive.demo.playing import standing_story
from tests.daphne_server import ROOT
from tests.story.sound.sound_examples import uploaded


def values(text):
    [step] = parse(text).steps
    return {name: value for name, value in step.values.items() if value not in (None, [])}


def test_arguments_as_people_write_them(table):
    cases = {
        "/time 1h": {"wait": 3600},
        "/temps 1\u00a0h 30": {"wait": 5400},
        "/Temps 1,5 heures": {"wait": 5400},
        "/time 2 days 3 h": {"wait": 183_600},
        "/time 10 s": {"wait": 12},
        "/temps aube": {"wait": "dawn"},
        "/date jour 3, 22 h": {"day": 3, "hour": "22:00"},
        "/chute 4,5 m": {"metres": 4.5},
        "/fall 20 ft, Ilan, noe": {"metres": 6, "who": ["Ilan", "Noé"]},
        "/etat ilan empoisonne 10 min": {"key": "poisoned", "who": ["Ilan"], "seconds": 600},
        "/radiation Fallout, five days old, 2 h": {"source": "fallout_5_days", "seconds": 7200},
        "/route Forest of Arden, forest, 3 km": {
            "name": "Forest of Arden",
            "terrain": "forest",
            "metres": 3000,
        },
        "/fight 2 prowlers, Hollow (caché)": {"bands": [("Prowler", 2, 0), ("Hollow", 1, 1)]},
        "/give Ilan, 3 torches, Ilan’s letter, 10 m of rope": {
            "who": ["Ilan"],
            "stacks": [
                ("Torch", "torch", 3),
                ("Ilan’s letter", None, None),
                ("10 m of rope", None, None),
            ],
        },
        "/say Hollow: Go back, Noé: now.": {"name": "Hollow", "text": "Go back, Noé: now."},
        "/event 22:00, 3 wolves howl": {"when": "22:00", "text": "3 wolves howl"},
        "/event day 2 at noon, The bell": {"when": "day 2 at noon", "text": "The bell"},
        "/event 22:00, Dawn comes early": {"when": "22:00", "text": "Dawn comes early"},
    }
    with table.reading():
        assert {text: values(text) for text in cases} == cases


@pytest.mark.parametrize(
    ("language", "cases"),
    [
        (
            "en",
            {
                "/tiem 1 h": "There is no step “/tiem”. Did you mean “/time”?",
                "/": "The editor’s menu lists them all.",
                "/time": "This is missing: duration. For example: [[/time 1 h]]",
                "/time 99999 years": "“99999 years” is not understood here (duration).",
                "/status poisonned": "Did you mean “Poisoned”?",
                "/status poisoned, Ilian": "understood here (who). Did you mean “Ilan”?",
                "/light on": "Write one of these: Bright light, Dim light, Darkness, sky.",
                "/fight 3 prowlrs": "Did you mean “Prowler”?",
                "/fight 900 prowlers": "“900 prowlers” is not understood here",
                "/dawn now": "“now” is one thing too many. For example: [[/dawn]]",
                "/dawn; /map Atlantis": "“Atlantis” is not understood here (map).",
                "; ".join(["/dawn"] * 21): "at most 20 steps",
                "/fact " + "a " * 600: "1000 characters",
            },
        ),
        ("fr", {"/tmps 1 h": "Vouliez-vous dire «\u00a0/temps\u00a0»", "/chute": "[[/chute 6 m]]"}),
    ],
)
def test_a_mistake_says_what_to_write(table, language, cases):
    with table.reading(), translation.override(language):
        said = {text: parse(text) for text in cases}
    assert all(isinstance(each, Mistake) for each in said.values())
    assert {text: it.message for text, it in said.items() if cases[text] not in it.message} == {}


def test_the_manual_has_every_step_and_its_examples_read_alike_in_both_languages(db):
    story = standing_story()
    story.gm.does("save_content", kind="counters", data='{"key": "stress", "name": "Stress"}')
    uploaded(story, "Tavern.wav")
    manual = (ROOT / "docs/steps.md").read_text("utf-8").replace("Le gué", "The ford")
    manual = manual.replace("Taverne", "Tavern")
    rows = re.findall(r"^\| `(/.+?)` \| `(/.+?)` \|", manual, re.MULTILINE)
    with story.reading():
        read = [(parse(english), parse(french)) for english, french in rows]
    assert [each for pair in read for each in pair if not isinstance(each, Button)] == []
    kinds = [(english.steps[0].kind, french.steps[0].kind) for english, french in read]
    assert all(english is french for english, french in kinds)
    assert {english for english, _french in kinds} == set(STEPS.values())
    assert all(icon(each.icon) for each in STEPS.values())
