from datetime import UTC, datetime, timedelta

from django.test import Client

from tests.cast import soup
from tests.combat import fights
from tests.story.notebook.showing import show, show_title
from tests.table.planted import CONFIDED, plant_secrets

FRIDAY = datetime(2025, 3, 7, 23, 30, tzinfo=UTC)


def markdown(person, **query):
    return person.client.get(f"{person.home}recap.md", query).getvalue().decode()


def says(table, text, at, by=None):
    seq = (by or table.gm).does("say", text=text)["seq"]
    table.campaign.entries.filter(seq=seq).update(created_at=at)


def test_the_gm_s_recap_is_the_players_and_holds_no_secret(table):
    secrets = [*plant_secrets(table), CONFIDED]
    table.gm.does("undo", entry=table.gm.does("say", text="Canary slip")["seq"])
    table.gm.does("say", text="Canary aside", to=table.maelle.id)
    table.gm.does("say", text="The tide turns")
    told = markdown(table.gm)
    assert "> The tide turns" in told
    assert told == markdown(table.maelle) == markdown(table.ilan)
    assert [each for each in secrets if each in told + table.gm.get("recap")] == []


def test_a_fight_is_one_beat_without_its_dice(table):
    fights.ambush(table)
    table.gm.does("adjust_hp", creature=table.id("Prowler 1"), amount=1, way="set")
    # 9 + 8, + 3 AGI + 1 for the gun − 2 RES is 19, which is 9 above 10.
    table.ilan.does(
        "attack", target=table.id("Prowler 1"), weapon=table.id("Rivet gun"), faces=[9, 8]
    )
    table.ilan.does("edit_sheet", creature=table.id("Ilan"), name="Ilan the Bold")
    table.ilan.does("roll", expression="1d6 # noise")
    (fight,) = soup(table.ilan.get("recap")).select(".beat.fight")
    assert list(fight.stripped_strings) == [
        "A fight against: Prowler 1, Prowler 2",
        "1 round",
        "The hardest blow: Ilan shoots at Prowler 1 (9 damage)",
        "Fallen: Prowler 1",
    ]
    assert "noise" not in markdown(table.ilan)


def test_a_trap_is_no_fight(table):
    table.gm.does("spring_trap", target=table.id("Ilan"), name="A pit")
    told = markdown(table.maelle)
    assert ("A pit" in told, "A fight" in told) == (True, False)


def test_each_seat_is_told_what_it_was_shown_and_once(table):
    show_title(table, "The ford")
    for _time in range(2):
        show(table, "Rain *falls*.")
    table.gm.does("take_back", page=show(table, "A mistake"))
    show(table, "A wet key", "Maëlle")
    common = "### The ford\n\n**Shown to all**\n\n> Rain falls.\n\n"
    assert markdown(table.gm) == markdown(table.ilan)
    assert f"{common}## How the party" in markdown(table.ilan)
    assert f"{common}**Shown to you in private**\n\n> A wet key\n" in markdown(table.maelle)


def test_evenings_are_split_by_long_gaps(table):
    table.campaign.entries.update(created_at=FRIDAY)
    says(table, "Before the break", FRIDAY)
    says(table, "After the break", FRIDAY + timedelta(hours=4))
    for _message in range(15):
        says(table, "A week later", FRIDAY + timedelta(days=7))
    says(table, "See you on Friday?", FRIDAY + timedelta(days=10), by=table.ilan)
    options = soup(table.gm.get("recap", zone="Europe/Paris")).select("#evenings a")
    assert [each.get_text() for each in options] == [
        "The whole story",
        "Evening 2 · March 15, 2025",
        "Evening 1 · March 8, 2025",
    ]
    words = ("Before the break", "After the break", "A week later", "How the party stands")
    for evening, expected in (
        ("", [False, False, True, True]),
        ("nonsense", [False, False, True, True]),
        (str(table.campaign.entries.earliest("seq").seq), [True, True, False, False]),
        ("all", [True, True, True, True]),
    ):
        told = markdown(table.gm, evening=evening, zone="../nowhere")
        assert [each in told for each in words] == expected


def test_it_says_how_the_party_stands(table):
    table.gm.does("adjust_hp", creature=table.id("Ilan"), amount=4, way="lose")
    table.afflict("Ilan", "prone")
    assert "- **Ilan** · 11 / 15 HP · Prone" in markdown(table.maelle)


def test_a_campaign_with_no_story_has_a_recap(table):
    table.campaign.entries.filter(kind="demo_opening").delete()
    assert "Nothing to tell yet" in table.gm.get("recap")


def test_nothing_opens_without_a_seat(table):
    stranger = table.stranger().client
    for page in ("recap", "recap.md", "journal.md", "journal.csv", "sheets"):
        assert stranger.get(table.gm.home + page).status_code == 403
        assert Client().get(table.ilan.home + page).status_code == 403
        assert table.ilan.client.get(table.gm.home + page).status_code == 302
