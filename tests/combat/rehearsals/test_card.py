"""The GM's card, as the page asks for it. A slice is one run here."""

from contextlib import ExitStack
from urllib.parse import parse_qs

import pytest

from campaign.models import Campaign, Creature
from campaign.story.adventures.models import Part
from campaign.table import dice
from combat.rehearsals import running
from tests.cast import game_state, soup
from tests.combat import fights
from tests.story.playing.column import Column, button_in, fields_of, words_of


@pytest.fixture(autouse=True)
def _short_slices(monkeypatch):
    monkeypatch.setattr(running, "SLICE_SECONDS", 0)


def ask(person, **fields):
    return person.client.post(f"{person.home}rehearsal", fields)


def card_of(person, **fields):
    response = ask(person, **fields)
    assert response.status_code == 200, response.json()
    return soup(response.json()["html"])


def after_tapping(person, card, label):
    return card_of(person, **parse_qs(card.select_one(f'[aria-label="{label}"]')["data-ask"]))


def applies(person, card):
    form = button_in(card, "Apply").find_parent("form")
    answer = person.does(form["data-action"], **fields_of(form))
    return answer, card_of(person, **parse_qs(form["data-then-ask"]))


def bands(card):
    return [words_of(each) for each in card.select(".bands .sum")]


def test_it_writes_nothing_throws_none_of_the_tables_dice_and_tells_nobody(table, monkeypatch):
    table.gm.does("add_leg", terrain="forest", km=20)
    fights.ambush(table)
    here = Campaign.objects.filter(pk=table.campaign.pk)
    before, cursor = (game_state(table), here.values().get()), table.ilan.cursor()
    monkeypatch.setattr(dice, "SERVERS_DICE", None)
    under_way = card_of(table.gm)
    assert (bands(under_way), "from round 1" in words_of(under_way)) == (["Prowler × 3"], True)
    assert bands(card_of(table.gm, foes="Unheard-of imp", counts="1d4")) == ["Unheard-of imp × 1d4"]
    assert "Getting lost" in words_of(card_of(table.gm, route="true"))
    assert soup(table.gm.get("rehearsal/sample")).select("[data-kind=attack] .die")
    assert (game_state(table), here.values().get()) == before
    assert table.ilan.next_frame(cursor) is None


def test_only_the_tables_gm_may_ask(table):
    for person in (table.ilan, table.stranger()):
        person.home = table.gm.home
        assert ask(person).status_code == 401
        assert person.client.get(f"{person.home}rehearsal/sample").status_code == 401


def test_it_sharpens_in_any_process_and_starts_afresh_there_if_the_game_has_changed(table):
    def runs_after_a_slice_elsewhere(**more):
        running._set_up.clear()
        return card_of(table.gm, ticket=ticket, **more).progress["value"]

    ticket = ask(table.gm).json()["ticket"]
    assert card_of(table.gm, ticket=ticket).progress["value"] == "2"
    table.ilan.does("say", text="Talk changes nothing.")
    assert runs_after_a_slice_elsewhere() == "3"
    assert (runs_after_a_slice_elsewhere(stop="true"), len(running._set_up)) == ("3", 0)
    table.gm.does("adjust_hp", creature=table.id("Ilan"), amount=1, way="lose")
    assert runs_after_a_slice_elsewhere() == "1"


def test_a_campaign_has_one_at_a_time_and_a_process_only_so_many(table, monkeypatch):
    first = ask(table.gm).json()["ticket"]
    monkeypatch.setattr(running, "MOST_SECONDS", 0)
    assert ask(table.gm).json()["is_running"] is False
    assert "another has taken its place" in ask(table.gm, ticket=first).json()["error"]
    with ExitStack() as others:
        for _place in range(running.AT_ONCE):
            others.enter_context(running._places)
        assert ask(table.gm).status_code == 429
    assert ask(table.gm).status_code == 200


def test_one_fewer_is_shown_and_then_applied_to_an_encounter(table):
    encounter = table.gm.section("encounters")[0]["id"]
    card = after_tapping(table.gm, card_of(table.gm, encounter=encounter), "One fewer, Prowler")
    assert (bands(card), "With Prowler −1:" in words_of(card)) == (["Prowler × 2 (−1)"], True)
    assert len(table.gm.section("encounters")[0]["enemies"]) == 3
    assert bands(applies(table.gm, card)[1]) == ["Prowler × 2"]
    assert len(table.gm.section("encounters")[0]["enemies"]) == 2


def test_one_more_joins_the_fight_under_way(table):
    fights.start(table)
    applies(table.gm, after_tapping(table.gm, card_of(table.gm), "One more, Prowler"))
    assert set(fights.order(table.ilan)) - set(fights.ORDER) == {"Prowler 4"}


@pytest.mark.parametrize(
    ("text", "tap", "then"),
    [
        ("Half a dozen **imps** and two **ogres** wait.", "One fewer, Imp", "5 **imps** and two"),
        ("Two **imps** wait.", "One fewer, Imp", "1 **imp** wait."),
        ("An **imp** attacks.", "One more, Imp", "2 × **imp** attacks."),
        ("Un **ogre** attaque.", "One more, Ogre", "2 × **ogre** attaque."),
        ("2 × **imp** attacks.", "One more, Imp", "3 × **imp** attacks."),
        ("**Prowler** attacks.", "One more, Prowler", "2 × Prowler"),
        (
            "An **imp** and two **ogres** attack.",
            "One fewer, Imp",
            "An **imp** and two **ogres** attack.",
        ),
        (
            "[[/offstage; /fight 2 prowlers, prowler (hidden)|Ambush]]!",
            "One more, Prowler",
            "[[/offstage; /fight 2 Prowler, 2 Prowler (hidden)|Ambush]]!",
        ),
    ],
)
def test_a_new_count_is_written_in_the_adventure(table, text, tap, then):
    column = Column(table, f"## Inn\n\n{text}")
    [opener] = column.page.select(".to-rehearsal")
    chips_card = column.card_of(opener)
    assert chips_card.select_one(".rehearsal").has_attr("data-at-once")
    creatures = Creature.objects.count()
    varied = after_tapping(table.gm, card_of(table.gm, **fields_of(chips_card.form)), tap)
    answer, applied = applies(table.gm, varied)
    assert bands(applied) == [each.partition(" (")[0] for each in bands(varied)]
    assert then in Part.objects.get(pk=column.part).source
    assert bool(answer["warnings"]) == (then == text)
    assert Creature.objects.count() == creatures


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"foes": "Imp", "counts": "lots"}, "lots"),
        ({"foes": "Imp", "counts": "0"}, "There is no foe to fight."),
        ({"foes": "Imp", "counts": "58"}, "at most 60 fighters"),
        ({"foes": "Imp"}, "Give a count"),
        ({"kinds": "Prowler", "more": "-2"}, "at least one enemy"),
        ({"kinds": "Dragon", "more": "1"}, "no longer that many"),
        ({"encounter": "0" * 32}, "has begun, or was removed"),
        ({"step": "/fihgt"}, "There is no step"),
        ({"route": "true"}, "Add a leg"),
    ],
)
def test_what_cannot_be_rehearsed_is_refused_with_its_cause(table, fields, cause):
    assert cause in ask(table.gm, **fields).json()["error"]
