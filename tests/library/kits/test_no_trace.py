"""A module that is off, and another kit's world, show nowhere."""

import re
from itertools import combinations

import pytest

from rules.packs import CreatureSpec, ItemSpec
from tests.kits import kit_table
from tests.library.kits.sweeping import sweep

TRACES = {
    "damage_types": r"damage types?|types? de dégâts|slashing|tranchant|vulnerab|vulnérab",
    "statuses": r"status|états?\b|prone|à terre",
    "night": r"camps?\b|campement|night event|événement nocturne|tours? de garde|tente?\b",
    "travel": r"travel\b|voyage|pace\b|allure|itinéraire",
    "survival": r"survival (test|gear|and)|surviv[er]e?\b|de survie|orientation|GPS|navigat[oe]",
    "hunger": r"hunger|faim|food|nourriture",
    "thirst": r"thirst|soif|water\b|eau\b",
    "hazards": r"darkvision|dans le noir|blindsight|vision aveugle|torch|a fall|chute|jump|saut\b",
    "disease": r"disease|maladie|contagio|sympt[oô]m",
    "radiation": r"radiation|irradi|doses?\b|fallout|retombées",
}
CASTAWAYS = r"d[oô]me\b|Hollow|echo-echo|écho-écho|lung-bladder|outre-pulmonaire|decoy|leurre"
# A credit, an example of a name, and the written rule of survival, whatever else is off.
HARMLESS = re.compile(
    r"Rôle’n Play|Torche? × 3|No water or food|Ni eau|ni nourriture|\bfood and weather"
)
SWORD = ItemSpec(name="Blade", kind="melee", damage_types={"slashing": 0})
SOMEONE = CreatureSpec(key="someone", name="Someone", gear=(SWORD, ItemSpec(name="Hat")))
# Each module is off in its own two of five tables, so it is off once while any other is on.
OFF_IN = dict(zip(TRACES, combinations(range(5), 2), strict=True))


def traces_in(table, player, language):
    rules = table.gm.section("rules")
    unwanted = "|".join([CASTAWAYS, *(it for name, it in TRACES.items() if not rules[name])])
    return {
        (place, text)
        for person in (table.gm, player, table.screen)
        for place, text in sweep(table, person, language)
        if re.search(rf"\b(?:{unwanted})", text, re.IGNORECASE) and not HARMLESS.search(text)
    }


@pytest.mark.sweep
@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize(
    ("kit", "hero", "foe"), [("fantasy", "wizard", "goblin"), ("grim", "poacher", "wolf")]
)
def test_a_kit_shows_nothing_of_another(db, kit, hero, foe, language):
    table = kit_table(kit)
    player = table.seats("Ysolde", hero)
    table.has(foe)
    table.gm.does("make_camp")
    assert traces_in(table, player, language) == set()


@pytest.mark.slow
@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("number", [*range(5), "as it comes"])
def test_a_module_that_is_off_shows_nowhere(db, number, language):
    modules = (
        {name: number not in off for name, off in OFF_IN.items()} if number in range(5) else {}
    )
    table = kit_table("blank")
    table.plays_by(**modules)
    player = table.seats("Ysolde", SOMEONE)
    table.has(SOMEONE)
    assert traces_in(table, player, language) == set()
