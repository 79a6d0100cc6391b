import re

import pytest

from campaign.models import Item, Journey
from campaign.story.facts.actions import branch_suggested
from campaign.table.play import gm_and
from rules.packs.built_in import built_in_pack
from tests.cast import playing
from tests.library.reference.reading import found, opened, text, topics, whole_copy
from tests.story.long_journal import push_out_of_memory
from tests.table.memory import queries_of_the_game

AT_THE_START = {
    *("checks", "attack", "turns", "health", "gear", "spells", "loot"),
    *("damage-types", "statuses", "night", "clock", "travel", "survival", "supplies"),
    *("effects", "light", "hazards", "wounds", "disease", "radiation"),
}
SECRETS = "hollow|duel|psychi|crab|pagure|anemone|anémone|echo|écho"


def undo_last(table):
    table.gm.does("undo", entry=table.gm.journal()[-1]["seq"])


def duel(table, audience):
    fighters = {"attacker": table.id("Hollow"), "victim": table.id("Ilan")}
    table.gm.does("start_duel", **fighters, audience=audience)


def test_a_player_starts_with_the_general_rules(table):
    assert topics(table.ilan) == AT_THE_START


@pytest.mark.sweep
@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_other_page_gives_the_story_away(table, language):
    for topic in topics(table.gm):
        kind, _, key = topic.partition("-")
        if kind == "status":
            table.afflict("Sacha", key)
        elif kind == "type":
            values = {"name": key, "kind": "melee", "damage_type": key}
            table.gm.does("add_item", creature=table.id("Noé"), **values)
    assert {topic[:4] for topic in topics(table.gm) - topics(table.ilan)} == {"duel", "even"}
    assert not re.search(SECRETS, whole_copy(table.ilan, language), re.IGNORECASE)
    assert all(found(table.ilan, word, language) == [] for word in SECRETS.split("|"))


def test_a_topic_met_long_ago_stays_with_no_query_at_each_action(table):
    with playing(table.gm.seat) as play:
        play.tell(branch_suggested(text="Hush", event="echo_echo"), gm_and(table.ilan.seat))
    topic, seen = "event-echo_echo", table.gm.last_seq
    push_out_of_memory(table)
    assert (topic in topics(table.ilan), topic in topics(table.maelle)) == (True, False)
    with queries_of_the_game() as made:
        table.ilan.does("say", text="Well?")
        assert topic in topics(table.ilan)
    assert made == []
    table.gm.does("undo", entry=seen)
    assert topic not in topics(table.ilan)


def test_an_unmet_topic_looks_like_one_that_does_not_exist(table):
    for topic in ("duel", "event-echo_echo", "type-acid", "status-charmed", "nothing", "\0"):
        assert opened(table.ilan, topic=topic) == opened(table.ilan)


def test_the_partys_weapons_teach_their_types_and_the_enemys_do_not(table):
    Item.objects.filter(name="Hatchet").update(damage_types={"flame": 0})
    Item.objects.filter(name="Claws").update(damage_types={"frost": 2})
    Item.objects.filter(name="Compass").update(damage_types={"acid": 0})
    assert topics(table.ilan) - AT_THE_START == {"type-flame", "status-burning", "status-panicked"}


def test_a_line_that_fires_teaches_its_type_unless_it_is_undone(table):
    trap = {"damage_type": "acid", "target": [table.id("Ilan")], "power": 0}
    table.gm.does("spring_trap", **trap, faces=[6, 5, 4, 4])
    assert topics(table.maelle) == AT_THE_START
    table.gm.does("spring_trap", **trap, faces=[6, 5, 1, 1])
    assert "type-acid" in topics(table.maelle)
    undo_last(table)
    assert topics(table.maelle) == AT_THE_START


def test_a_status_is_met_once_seen_and_stays_met(table):
    table.afflict("Prowler 3", "blinded")
    secret = table.afflict("Ilan", "poisoned", secret=True)
    table.gm.does("invent_status", creature=table.id("Hollow"), name="Moonstruck")
    assert topics(table.ilan) == AT_THE_START
    assert not re.search("Poisoned|Blinded|Moonstruck", whole_copy(table.ilan))

    table.gm.does("reveal_status", affliction=secret)
    table.gm.does("lift_status", affliction=secret)
    table.gm.does("show_enemy", creature=table.id("Prowler 3"), hidden=False)
    assert topics(table.maelle) - AT_THE_START == {"status-poisoned", "status-blinded"}
    assert "It also ends: Poisoned" in text(table.maelle, "health")


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("audience", "victim", "bystander"),
    [("all", True, True), ("gm", True, False), ("blind", False, False)],
)
def test_a_duel_teaches_only_those_who_see_it(table, audience, victim, bystander):
    duel(table, audience)
    assert ("duel" in topics(table.ilan), "duel" in topics(table.maelle)) == (victim, bystander)
    assert not re.search("Hollow|GM alone", whole_copy(table.ilan))


def test_an_event_is_met_when_revealed_and_its_notes_never(table):
    table.gm.does("call_night", script="echo_echo")
    assert topics(table.ilan) == AT_THE_START
    table.gm.does("reveal_event")
    assert topics(table.ilan) - AT_THE_START == {"event-echo_echo"}
    assert "teeth clack" in text(table.ilan, "event-echo_echo")
    assert "Hollow" in text(table.gm, "event-echo_echo")
    assert not re.search("Hollow|whisper|crabs", whole_copy(table.ilan))
    assert found(table.ilan, "whisper") == []
    undo_last(table)
    assert topics(table.ilan) == AT_THE_START


@pytest.mark.sweep
@pytest.mark.parametrize("language", ["en", "fr"])
def test_diseases_and_ways_out_are_in_the_gms_copy_only(table, language):
    table.gm.does("call_night", script="anemone_hive")
    table.gm.does("reveal_event")
    pack = built_in_pack()
    [hive] = (each for each in pack.night_events if each.key == "anemone_hive")
    secrets = [each.name for each in (*pack.diseases, *hive.ways, *hive.outcomes[1:])]
    secrets += [each.symptoms for each in pack.diseases]
    players = whole_copy(table.ilan, language)
    gms = "".join(
        str(opened(table.gm, language, topic=t)) for t in ("disease", "event-anemone_hive")
    )
    assert all(each[language] in gms and each[language] not in players for each in secrets)
    assert found(table.ilan, pack.diseases[0].name[language], language) == []


def test_a_copy_reads_the_same_whoever_is_infected_dosed_or_lost(table):
    before, ilan = whole_copy(table.ilan), [table.id("Ilan")]
    table.gm.does("risk_contagion", creatures=ilan, disease="glass_lung", certain=True)
    table.gm.does("irradiate", creatures=ilan, source="irradiated_zone")
    table.gm.does("set_dose", creature=ilan[0], dose=2.5)
    Journey.objects.bulk_create([Journey(campaign=table.campaign, astray=True)])
    assert whole_copy(table.ilan) == before


def test_another_table_teaches_nothing(table):
    stranger = table.stranger()
    table.gm.does("invent_status", creature=table.id("Ilan"), name="Moonstruck")
    assert found(table.ilan, "moonstruck")
    assert not found(stranger, "moonstruck")
