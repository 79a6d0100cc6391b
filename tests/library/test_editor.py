import json

import pytest

from campaign.content import shelf
from campaign.library.editor.shapes import shapes_of
from campaign.library.editor.words import LABELS, word_for
from campaign.library.kinds import HEADINGS
from campaign.models import OwnContent
from rules.packs import KINDS, Content, Kit, Pack
from rules.packs.built_in import built_in_pack
from tests.library.drafts import Editor, save


def plainly(value):
    """A text that is the same in both languages needs writing only once."""
    if isinstance(value, dict):
        if value.keys() == {"en", "fr"} and value["en"] == value["fr"]:
            return value["en"]
        return {key: plainly(each) for key, each in value.items() if each != 0}
    return [plainly(each) for each in value] if isinstance(value, list) else value


def stored(table, kind, key):
    with table.reading():
        return shelf.as_written(shelf.entry_of(kind, key))


@pytest.mark.sweep
@pytest.mark.parametrize("kind", [kind for kind in KINDS if getattr(built_in_pack(), kind)])
def test_all_that_is_built_in_could_have_been_typed(table, kind):
    for number, entry in enumerate(getattr(built_in_pack(), kind)):
        editor = Editor(table.gm, kind, entry.key, language=("en", "fr")[number % 2]).send()
        assert editor.mistakes == {}
        typed = KINDS[kind].model_validate_json(editor.answer["data"])
        assert plainly(typed.model_dump(mode="json")) == plainly(entry.model_dump(mode="json"))
        assert editor.preview


def test_every_field_of_the_format_has_a_label():
    def models(model):
        return [each for child in model.__subclasses__() for each in (child, *models(child))]

    unlabelled = [
        (model.__name__, name)
        for model in set(models(Content)) - {Pack, Kit}
        for name, shape in shapes_of(model).items()
        if shape.form not in ("key", "kept") and not word_for(LABELS, model, name)
    ]
    assert unlabelled == []


@pytest.mark.parametrize("heading", HEADINGS)
def test_a_new_entry_needs_only_its_words(table, heading):
    editor = Editor(table.gm, heading)
    assert editor.mistakes["name"] == "This is needed."
    editor.send(
        name="Élan", aloud="It comes.", symptoms="It itches.", short="él", rows="Heads\nTails"
    )
    assert (editor.mistakes, "Élan" in editor.preview) == ({}, True)
    editor.save()
    key = "str" if heading == "abilities" else "elan"
    assert stored(table, HEADINGS[heading].kind, key)["name"] == "Élan"


def test_a_status_is_built_effect_by_effect(table):
    editor = Editor(table.gm, "statuses", language="fr").send(name="Trempé", lasts=" Combat ")
    editor.send("add effects").send("add effects", effects__0__value="− 2").send("add effects")
    editor.send("redraw", effects__1__effect="crawl", effects__2__effect="tick")
    assert editor.mistakes == {"effects.2.amount": "Ce champ est obligatoire."}
    editor.send("remove effects.1", effects__2__amount="3", **{"name@": "Soaked"}).save()
    assert stored(table, "statuses", "soaked") == {
        "key": "soaked",
        "name": {"en": "Soaked", "fr": "Trempé"},
        "effects": [
            {"effect": "modify", "when": "roll", "value": -2},
            {"effect": "tick", "amount": 3},
        ],
        "lasts": "fight",
    }


def test_mistakes_come_all_at_once_and_what_was_typed_stays(table):
    editor = Editor(table.gm, "items").send("redraw", name="x" * 61, kind="melee")
    editor.send("redraw", bonus="two", dice="1d", turns="-1", text="<b>Sharp</b>")
    assert editor.mistakes.keys() == {"name", "bonus", "dice", "turns"}
    assert editor.mistakes["name"] == "It has more than 60 characters."
    assert editor.mistakes["bonus"] == "It must be a whole number."
    assert editor.mistakes["turns"] == "It must be at least 0."
    assert (editor.fields["bonus"], editor.fields["text"]) == ("two", "<b>Sharp</b>")
    refusal = table.gm.is_refused("save_content", **editor.to_save)
    assert len(refusal.splitlines()) == 4
    assert "<b>Sharp</b>" in editor.send(name="Axe", bonus="", dice="", turns="").preview


def test_parts_get_keys_of_their_own_and_keep_them(table):
    editor = Editor(table.gm, "night_events").send(name="狼", aloud="Howls.")
    editor.send("add ways").send("add ways", ways__0__name="Run").send(ways__1__name="Run").save()
    editor = Editor(table.gm, "night_events", "entry")
    editor.send("up ways.1", ways__1__name="Hide").send("add ways").send(ways__2__name="Run").save()
    ways = stored(table, "night_events", "entry")["ways"]
    assert [(way["key"], way["name"]) for way in ways] == [
        ("run_2", "Hide"),
        ("run", "Run"),
        ("run_3", "Run"),
    ]


def test_a_built_in_entry_is_changed_for_one_campaign_and_comes_back(table):
    Editor(table.gm, "terrains", "swamp").send(survival="9").save()
    assert stored(table, "terrains", "swamp")["survival"] == 9
    assert Editor(table.stranger(), "terrains", "swamp").fields["survival"] == "5"
    table.gm.does("remove_content", kind="terrains", key="swamp")
    assert table.gm.heard == "Back to its original: Swamp"
    assert stored(table, "terrains", "swamp")["survival"] == 5
    assert "not among" in table.gm.is_refused("remove_content", kind="terrains", key="swamp")


def test_a_copy_leaves_its_original_and_its_role_alone(table):
    Editor(table.gm, "statuses", "prone").send("copy").save()
    copy = stored(table, "statuses", "prone_copy")
    assert (copy["name"]["en"], "role" in copy) == ("Prone (copy)", False)
    assert copy["effects"] == stored(table, "statuses", "prone")["effects"]


def test_two_tabs_do_not_overwrite_each_other_unawares(table):
    first, second = (Editor(table.gm, "terrains", "swamp") for _ in range(2))
    first.send(survival="9").save()
    late = second.send(survival="2").to_save
    assert "has changed since" in table.gm.is_refused("save_content", **late)
    table.gm.does("save_content", **late, anyway=True)
    assert stored(table, "terrains", "swamp")["survival"] == 2


def test_references_must_hold(table):
    whip = {"key": "whip", "name": "Whip", "kind": "melee", "status": "stung"}
    refusal = table.gm.is_refused("save_content", kind="items", data=json.dumps(whip))
    assert refusal == "status — Nothing in the library or in this file has the key “stung”."
    save(table, "statuses", key="stung", name="Stung")
    save(table, "items", **whip)
    assert "used by: Whip" in table.gm.is_refused("remove_content", kind="statuses", key="stung")


def test_a_table_is_typed_as_lines_and_keeps_its_translations(table):
    rows = [{"text": {"en": "Rain", "fr": "Pluie"}, "weight": 3}, {"text": "2d6 wolves"}]
    save(table, "tables", key="sky", name="Sky", rows=rows)
    editor = Editor(table.gm, "tables", "sky")
    editor.send(rows=editor.fields["rows"].replace("wolves", "bears")).save()
    assert stored(table, "tables", "sky")["rows"] == [rows[0], {"text": "2d6 bears"}]
    assert "Sky" in editor.send(rows="More [[sky]]").mistakes["rows"]


def test_the_copy_of_a_table_keeps_its_translations(table):
    rows = [{"text": {"en": "Rain", "fr": "Pluie"}}]
    save(table, "tables", key="sky", name="Sky", rows=rows)
    Editor(table.gm, "tables", "sky").send("copy").save()
    assert stored(table, "tables", "sky_copy")["rows"] == rows


def test_a_link_to_no_table_is_named_whichever_row_is_sampled(table):
    editor = Editor(table.gm, "tables").send(name="Road", rows="x999999 | Dust\n[[Gemz]]")
    assert editor.answer["remarks"] == [
        "“Gemz” is neither a table of the library nor dice that can be rolled."
    ]


def test_renaming_or_removing_a_table_names_those_that_lose_it(table):
    def named(name):
        return save(table, "tables", key="b", name=name, rows=[{"text": "Wolf"}])["warnings"]

    named("Beasts")
    save(table, "tables", key="road", name="Road", rows=[{"text": "[[beasts]]"}])
    save(table, "tables", key="wood", name="Wood", rows=[{"text": "[[b]], [[Gems]]"}])
    warning = "These tables no longer find it, until you change their links: %s."
    assert named({"en": "Beasts", "fr": "Bêtes"}) == []
    assert named("Animals") == [warning % "Road"]
    assert table.gm.does("remove_content", kind="tables", key="b")["warnings"] == [warning % "Wood"]


def test_a_built_in_status_is_changed_and_not_invented(table):
    assert "GM changed this" in Editor(table.gm, "statuses", "prone").send(name="Flat").preview


@pytest.mark.parametrize(
    "data", ["{", "[]", "null", "[" * 100_000, '{"key": "a", "name": "\\ud800"}', '{"key": NaN}']
)
def test_what_is_no_entry_is_refused(table, data):
    assert table.gm.is_refused("save_content", kind="statuses", data=data)
    assert not OwnContent.objects.filter(kind="statuses")


def test_the_editor_is_the_gms_alone(table):
    body = {":shelf": "night_events", ":key": "echo_echo"}
    for home in (table.ilan.home, table.gm.home):
        answer = table.ilan.client.post(home + "draft", body, content_type="application/json")
        assert answer.status_code in (401, 404)
    assert table.ilan.client.get(table.ilan.home + "part/shelves").status_code == 404
