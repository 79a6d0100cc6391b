"""The demo's text: its buttons, its two languages, and what players get of it."""

import re
from collections import Counter

from django.utils import translation

from campaign.archive.demo.adventure import read_file
from campaign.models import Creature
from campaign.story.steps.menu import faults_in
from tests.archive.demo.playing import Story

ENGLISH, FRENCH = (read_file(f"{language}.md").decode() for language in ("en", "fr"))


def shape_of(story, text):
    """For each passage, its kind and those of its buttons."""
    with story.scenes() as scenes:
        assert list(faults_in(text)) == []
        passages = [each for scene in scenes.values() for each in scene]
        return [(it.block.kind, [button.spot.kind for button in it.buttons]) for it in passages]


def test_both_languages_have_the_same_buttons_and_no_mistake(story):
    english = shape_of(story, ENGLISH)
    assert shape_of(Story("fr"), FRENCH) == english
    buttons = Counter(kind for _block, kinds in english for kind in kinds)
    in_prose = {"roll": 8, "foes": 2, "damage": 1, "table": 1, "loot": 0}
    assert {kind: buttons[kind] for kind in in_prose} == in_prose
    assert sum(kind == "aloud" for kind, _buttons in english) == 20


def test_the_typography_is_right():
    assert re.findall("['\"]", ENGLISH + FRENCH) == []
    prose = re.sub(r"\[!\w+\]|\|--:|; /", "", FRENCH)
    assert re.findall(".{9}(?:[^\u00a0][:;?!»]|«[^\u00a0])", prose) == []


def test_buttons_are_named_as_the_interface_names_them():
    """The catalog holds only what the interface says. A status words its own remedy."""
    quoted = re.findall("“([^”.?,]+)”", ENGLISH.replace("“Stand up”", ""))
    with translation.override("fr"):
        labels = [f"«\u00a0{translation.gettext(each)}\u00a0»" for each in quoted]
    assert len(labels) > 10
    assert [each for each in labels if each not in FRENCH] == []


def leaked(secrets, person):
    seen = person.everything() + str(person.journal("fr"))
    return [secret for secret in secrets if secret in seen]


def test_a_first_day_gives_away_neither_its_notes_nor_the_days_to_come(story):
    first_day = ("The Drowned Shores", "The ford", "The marsh", "A voice at dusk")
    story.gm.does("note_fact", text="Canary")
    for title in first_day:
        story.plays(title)
    with story.scenes() as scenes:
        unshown = [
            sentence
            for title, passages in scenes.items()
            for each in passages
            if each.block.kind != "aloud" or title not in first_day
            for sentence in re.split(r"[.:\n]", each.block.all_text)
            if len(sentence) > 30
        ]
    hidden = Creature.objects.filter(hidden=True, met=False).values_list("pk", flat=True)
    names = (
        "Canary",
        "Hollow",
        "Revival serum",
        "Lantern eel",
        "reed_fever",
        "The tide",
        "The cook",
    )
    assert len(unshown) > 200
    assert leaked([*unshown, *map(str, hidden), *names, "high tide"], story.maelle) == []
    assert leaked(["The marsh breathes"], story.maelle)


def test_the_branch_and_the_blind_duel_stay_with_the_gm(story):
    heard = story.maelle.journal()
    # Hollow throws 19 + 4 against Maëlle's 2 + 1.
    story.taps("The visitor", "visits one dreamer", "Maëlle", faces=[9, 10, 1, 1])
    story.gm.does("decide", prompt=story.gm.section("prompts")[0]["id"], decision="confirm")
    story.gm.does("mark_milestone", milestone="ship_reached")
    assert [each.status for each in story.creature("Maëlle").current_afflictions] == ["charmed"]
    assert story.maelle.journal() == heard
    assert leaked(["Hollow", "third force", "reached the ship"], story.maelle) == []


def test_its_introduction_prepares_the_ambush_and_the_nest(story):
    [ambush], [nest] = story.gm.section("encounters"), story.gm.section("loot")
    assert (ambush["name"], len(nest["finds"])) == ("Ambush at the ford", 3)
    story.gm.does("start_fight", encounter=ambush["id"])
    assert [each["name"] for each in story.maelle.section("enemies")] == ["Prowler 1", "Prowler 2"]
