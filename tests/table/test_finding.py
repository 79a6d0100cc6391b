"""Ctrl K: the best match first, in either language, and nothing that the seat may not know."""

import json

from campaign.models import Item
from campaign.table.finding import COMMANDS, find
from campaign.table.panels import FRAGMENTS
from tests.cast import soup
from tests.story.notebook.showing import show
from tests.table.planted import plant_secrets

TEXT = "# Éveil\n\n## La crypte scellée\n\nUn sarcophage de basalte.\n\n### L’autel\n\nVide.\n"


def names(person, typed):
    return [each.b.text for each in soup(person.get("part/found", search=typed))(role="option")]


def test_the_best_match_comes_first_whatever_the_accents_or_the_language(table):
    gm = table.gm
    gm.does("save_scene", text=TEXT)
    gm.does("add_person", name="Cryptographe")
    assert names(gm, "CRYPT")[:2] == ["Cryptographe", "La crypte scellée"]
    for typed, first in [
        ("crypte SCELLEE", "La crypte scellée"),
        ("l'autel", "L’autel"),
        ("basalte", "La crypte scellée"),
        ("maelle", "Maëlle"),
        ("hatch", "Hatchet"),
        ("camp", "Camp"),
        ("make camp", "Make camp"),
        ("demander un jet", "Ask for a roll"),
        ("etourdi", "Dazed"),
        ("invite", "Invite your players"),
    ]:
        assert names(gm, typed)[0] == first
    assert names(gm, "zzzz") == []
    gm.does("set_options", night=False)
    assert not {"Camp", "Make camp"} & {*names(gm, "camp")}


def test_secrets_change_neither_the_results_nor_their_count_nor_their_order(table):
    gm, ilan = table.gm, table.ilan
    gm.does("add_person", name="Grey man")
    grey = table.id("Grey man")
    gm.does("put_on_stage", creature=grey)
    show(table, "A wet key%%Canary%%", "Ilan")
    searches = [*"aceilnorstu", "canary", "hollow", "prowler", "anosmic", "echo", "glass", "crypte"]
    searches += ["grey", "aldric", "basalte", "psst", "hatchet", "rivet", "ilan", "wet key"]

    def everything_found():
        with ilan.looking() as view:
            found = {typed: find(view, typed) for typed in searches}
        return {
            typed: ([(each.name, each.kind, each.about) for each in matches], has_more)
            for typed, (matches, has_more) in found.items()
        }

    # Some secrets come with a thing that Ilan does see: a coin, and a flask.
    shell = json.dumps({"key": "shell", "name": "Shell", "short": "sh"})
    seen = [
        gm.does("save_content", kind="coins", data=shell),
        gm.does("add_item", creature=table.id("Ilan"), name="Blue flask", kind="consumable"),
    ]
    before = everything_found()
    for answer in reversed(seen):
        gm.does("undo", entry=answer["entries"][0]["seq"])
    Item.objects.filter(name="Blue flask").update(name="Gone")  # The next is found by its name.
    assert names(ilan, "prowler") == ["Prowler 1", "Prowler 2"]
    assert [names(ilan, typed)[0] for typed in ("grey", "wet key")] == ["Grey man", "A wet key"]
    plant_secrets(table)
    show(table, "A wet canary", "Maëlle")
    table.maelle.does("write_note", text="Psst, the key is wet", private=True)
    gm.does("save_scene", text=TEXT)
    gm.does("edit_person", creature=grey, name="Aldric", alias="Grey man", secret="Canary")
    gm.does("edit_item", item=table.id("Rivet gun"), name="Rivet gun%%Canary%%")
    gm.does("add_map", name="Canary crypte")
    assert everything_found() == before
    assert names(ilan, "canary") == []
    for typed in ("canary", "hollow", "anosmic", "aldric", "basalte"):
        assert names(gm, typed)


def test_each_action_leads_to_something(table):
    pages = {"gm": soup(table.gm.get()), "player": soup(table.ilan.get())}
    people = {"gm": table.gm, "player": table.ilan}
    for role, page in pages.items():
        with people[role].looking() as view:
            offered = [it.opens for it in COMMANDS if role in it.roles and it.when(view)]
            offered += [it.opens for it in find(view, "str")[0] if "press" in it.opens]
        for opens in offered:
            if popup := opens.get("popup"):
                assert role in FRAGMENTS[popup.removeprefix("part/")].roles
            aims = {"goto": "[data-pane~={}]", "dialog": "#{}", "press": "{}", "reach": "{}"}
            for way in aims.keys() & opens.keys():
                assert page.select_one(aims[way].format(opens[way])), opens
