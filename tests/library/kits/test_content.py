"""What the built-in kits hold."""

import json
import zlib

import pytest

from campaign.creatures.emblems.guessing import EMBLEMS
from rules.packs import KINDS
from rules.packs.built_in import FILES, built_in_pack, kit_entries
from rules.packs.references import references
from tests.kits import kit_table
from tests.library.drafts import Editor
from tests.library.test_editor import plainly

PLAYABLE = ["fantasy", "grim", "castaways"]
# Campaigns name their kit, and must go on playing alike. Other figures need a kit of another name.
RELEASED = {"castaways": 684748829, "fantasy": 1488200269, "grim": 3363438454, "blank": 9393271}


def is_text(value):
    return isinstance(value, dict) and "en" in value


def texts_in(value):
    if is_text(value):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)


def figures_of(value):
    if isinstance(value, dict):
        return {key: figures_of(each) for key, each in value.items() if not is_text(each)}
    return [figures_of(each) for each in value] if isinstance(value, list) else value


def written(kit):
    return built_in_pack(kit).model_dump(mode="json", exclude_defaults=True)


@pytest.mark.parametrize("kit", FILES)
def test_a_released_kit_keeps_its_figures(kit):
    figures = json.dumps(figures_of(written(kit)), sort_keys=True)
    assert zlib.crc32(figures.encode()) == RELEASED[kit]


@pytest.mark.parametrize("kit", FILES)
def test_a_kit_is_whole_and_in_both_languages(kit):
    named = {(kind, key) for _path, kind, key in references(built_in_pack(kit))}
    assert {(kind, key) for kind, key in named if key not in kit_entries(kit, kind)} == set()
    assert [text for text in texts_in(written(kit)) if text.keys() != {"en", "fr"}] == []


@pytest.mark.parametrize("kit", PLAYABLE)
def test_a_kit_has_enough_for_an_evening(kit):
    pack = built_in_pack(kit)
    assert len(pack.heroes) >= 4
    assert len(pack.creatures) >= 12
    assert all((pack.skills, pack.terrains, pack.diseases, pack.night_events))
    for creature in (*pack.heroes, *pack.creatures):
        items = [*creature.gear, *(kit_entries(kit, "items")[key] for key in creature.carries)]
        resources = [each.name for each in creature.resources]
        assert [item.name for item in items if item.cost and item.cost not in resources] == []
        assert creature.emblem in ("", *EMBLEMS)
    if pack.coins:
        assert [it.key for it in pack.items if not (it.price or "spell" in it.kind)] == []


@pytest.mark.sweep
@pytest.mark.parametrize("kind", ["heroes", "creatures", "items", "coins", "night_events"])
def test_the_editor_gives_back_a_fantasy_entry_as_it_was(db, kind):
    table = kit_table("fantasy")
    # A sample of those that differ in the fields that they use.
    entries = {frozenset(it.model_fields_set): it for it in kit_entries("fantasy", kind).values()}
    for entry in list(entries.values())[::3]:
        editor = Editor(table.gm, kind, entry.key, language="fr").send()
        assert editor.mistakes == {}
        typed = KINDS[kind].model_validate_json(editor.answer["data"])
        assert plainly(typed.model_dump(mode="json")) == plainly(entry.model_dump(mode="json"))


def test_a_price_is_typed_in_the_tables_coins(db):
    editor = Editor(kit_table("fantasy").gm, "items", "healing_potion", language="fr")
    assert editor.fields["price"] == "50\u00a0po"
    assert json.loads(editor.send(price="3 po 5 pa").answer["data"])["price"] == 350
    assert "3 écus" in editor.send(price="3 écus").mistakes["price"]
