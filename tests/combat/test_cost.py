"""A fight reads nothing from the database, and a blow redoes only what shows its target."""

import random

import pytest
from django.test import RequestFactory

from campaign.board.walking import turn_names
from campaign.creatures.sheets import panels as sheet_panels
from campaign.models import Affliction, Creature
from campaign.table.sandbox import Sandbox
from campaign.table.state import storage
from campaign.table.state.state import ENTRIES_HELD
from campaign.table.view import per_audience
from combat.attacks import panels as attack_panels
from combat.fights import panels as fight_panels
from combat.fights.models import Fight
from combat.loot.panels import bodies_section, loot_section
from rules.dice import RandomDice
from tests.combat.playing import hand, next_turn, prompts, sees, set_hp, skirmish


def chatter(table):
    """Enough entries for those before them to leave the state."""
    for _line in range(2 * ENTRIES_HELD + 1):
        table.gm.does("say", text="…")


def test_a_late_answer_and_a_move_need_no_older_entry(table, django_db_blocker):
    skirmish(table)
    chatter(table)
    spell = hand(
        table, "Prowler 1", "Hex", "attack_spell", status="paralysed", turns=3, saving="con"
    )
    blow = {"attacker": table.id("Prowler 1"), "target": table.id("Ilan"), "weapon": spell}
    table.gm.does("attack", faces=[7, 6], **blow)
    next_turn(table, 2)  # One of Ilan's turns goes by.
    chatter(table)
    prompt, ilan = prompts(table.ilan)[0]["id"], table.id("Ilan")
    sandbox = Sandbox(storage.state_of(table.campaign.pk), RandomDice(random.Random(1)))
    with django_db_blocker.block():
        sandbox.perform(table.ilan.seat.pk, "answer_prompt", prompt=prompt, faces=[1, 1])
        with sandbox.reading():
            assert [each.turns for each in Affliction.where(creature=Creature.find(ilan))] == [2]
            assert turn_names.ask()[ilan] == f"{Fight.current().first_moment}:1"


def test_a_fight_stored_with_no_first_moment_names_turns_by_its_first_entry(table):
    skirmish(table)
    Fight.objects.filter(campaign=table.campaign).update(first_moment="")
    first = table.campaign.entries.get(kind="fight_started").seq
    with table.reading():
        assert turn_names.ask()[table.id("Maëlle")] == f"{first}:1"


def test_loot_from_a_removed_body_is_shown_with_no_query(table, django_db_blocker):
    for name in ("Prowler 1", "Prowler 2"):
        set_hp(table, name, 0)
        table.gm.does("prepare_loot", body=table.id(name))
        table.gm.does("open_loot", loot=sees(table.gm, "loot")[-1]["id"])
    table.gm.does("close_loot", loot=sees(table.gm, "loot")[-1]["id"])
    table.gm.does("remove_creature", creature=table.id("Prowler 1"))
    storage.evict(table.campaign.pk)
    with table.gm.looking() as view, django_db_blocker.block():
        assert (loot_section(view)[-1]["name"], bodies_section(view)) == ("Prowler 1", [])


@pytest.mark.parametrize("who", ["gm", "ilan"])
def test_a_blow_that_changes_no_word_leaves_the_attack_card_alone(table, who):
    drawn = []

    @per_audience
    def card(view):
        foes = attack_panels.attack_form(view, RequestFactory().get("/"))["foes"]
        drawn.append([each["id"] for each in foes if each["ticked"]])

    skirmish(table)
    for hp in (11, 10, 9, 0):
        set_hp(table, "Prowler 1", hp)
        with getattr(table, who).looking() as view:
            card(view)
    assert drawn == [[table.id("Prowler 1")], []]


@pytest.mark.parametrize("who", ["gm", "maelle"])
def test_a_blow_redoes_only_its_targets_row(table, who, monkeypatch):
    def look():
        with getattr(table, who).looking() as view:
            card = attack_panels.attack_form(view, RequestFactory().get("/"))
            rows = {each["name"]: each for each in (*card["foes"], *card["bystanders"])}
            return rows, fight_panels.turn_section(view), fight_panels.turns_section(view)

    skirmish(table)
    rows, turn, order = look()
    table.maelle.does("attack", target=table.id("Prowler 1"), faces=[7, 6])
    worded, health_word = [], sheet_panels.health_word
    monkeypatch.setattr(
        sheet_panels, "health_word", lambda it, **kw: worded.append(it) or health_word(it, **kw)
    )
    for module, name in ((attack_panels, "bearing_between"), (fight_panels, "order_for")):
        monkeypatch.setattr(module, name, None)
    new_rows, new_turn, new_order = look()
    assert [name for name in rows if new_rows[name] != rows[name]] == ["Prowler 1"]
    assert (worded, new_turn is turn, new_order is order) == (["hurt"], True, True)
