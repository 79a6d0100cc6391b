"""Nothing of the scenario reaches a player before it is shown."""

from campaign.archive.demo.scenario import read_scenario
from campaign.models import Creature
from campaign.story.scenes.models import Scene
from tests.cast import soup


def gm_texts(scene):
    cues = (text for cue in scene.cues for text in (cue["label"], cue.get("hint")) if text)
    # The shortest are also words of the interface, such as "Make camp".
    texts = [text[language] for text in cues for language in text if len(text[language]) > 25]
    return [*texts, *(line for notes in scene.notes.values() for line in notes.splitlines())]


def leaked(secrets, person):
    seen = person.everything() + str(person.journal("fr"))
    return [secret for secret in secrets if secret in seen]


def test_a_first_day_gives_away_neither_its_notes_nor_the_days_to_come(story):
    story.gm.does("note_fact", text="Canary")
    for _scene in range(3):
        story.plays_the_scene()
    scenes, script = Scene.objects.all(), read_scenario()
    later = [scene for scene in scenes if not scene.read]
    secrets = [
        *(text for scene in scenes for text in gm_texts(scene)),
        *(text for scene in later for text in scene.aloud.values()),
        *(str(scene.pk) for scene in scenes),
        *(str(pk) for pk in Creature.objects.filter(hidden=True).values_list("pk", flat=True)),
        *(name["en"] for each in script["creatures"].values() for name in each["names"]),
        *(
            each["name"]["en"]
            for each in (*script["loot"].values(), *script["encounters"].values())
        ),
        *("Canary", "Hollow", "Revival serum", "reed_fever", "The orange parachute"),
    ]
    assert len(later) == 13
    assert leaked(secrets, story.maelle) == []
    assert leaked([scenes[0].aloud["en"]], story.maelle)
    assert gm_texts(later[0])[0] in soup(story.gm.get()).get_text()


def test_the_branch_and_the_blind_duel_stay_with_the_gm(story):
    story.skips_to("The visitor")
    heard = story.maelle.journal()
    # Hollow throws 19 + 4 against Maëlle's 2 + 1.
    story.taps("Whom does Hollow visit?", "Maëlle", faces=[9, 10, 1, 1])
    story.gm.does("decide", prompt=story.gm.section("prompts")[0]["id"], decision="confirm")
    story.gm.does("mark_milestone", milestone="ship_reached")
    assert [each.status for each in story.creature("Maëlle").current_afflictions] == ["charmed"]
    assert story.maelle.journal() == heard
    assert leaked(["Hollow", "third force", "reached the ship"], story.maelle) == []
