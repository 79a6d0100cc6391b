"""A module that is off, and another kit's world, show nowhere."""

import re
from itertools import product

import pytest

from rules.packs import CreatureSpec, ItemSpec
from tests.kits import kit_table
from tests.library.kits.sweeping import sweep

# In English, then in French, where "camp" is also a side and "état" a state.
TRACES = {
    "damage_types": (r"damage types?|slashing|vulnerab", r"types? de dégâts|tranchant|vulnérab"),
    "statuses": (r"status|prone", r"(?<!hors d’)(?<!en )états?\b|à terre"),
    "night": (
        r"camps?\b|night event|tent\b",
        r"(le|au|sans) camp\b(?! adverse)|^camp$|événement nocturne|tours? de garde|tente\b",
    ),
    "travel": (r"travel\b|pace\b", r"voyage|allure|itinéraire"),
    "survival": (
        r"survival (test|gear|and)|survive\b|orientation|GPS|navigator",
        r"de survie|survivre|orientation|GPS",
    ),
    "hunger": (r"hunger|food", r"faim|nourriture"),
    "thirst": (r"thirst|water\b", r"soif|eau\b"),
    "hazards": (
        r"darkvision|blindsight|torch|light source|a fall|jump",
        r"dans le noir|vision aveugle|torche|source de lumière|chute|saut\b",
    ),
    "disease": (r"disease|contagio|symptom", r"maladie|contagio|symptôm"),
    "radiation": (r"radiation|irradi|doses?\b|fallout", r"radiation|irradi|doses?\b|retombées"),
}
CASTAWAYS = r"d[oô]me\b|Hollow|[eé]cho-[eé]cho|lung-bladder|outre-pulmonaire|decoy|leurre"
# A credit, and an example of a name.
HARMLESS = r"Rôle’n Play|Torche? × 3"
# What one module rightly says in another's words.
OWN_WORDS = {
    "survival": r"^(Travel|Voyage( étendu)?)$|sans itinéraire|(water or|Gear,) food|Hunger adds"
    r"|La faim n’y|Ni eau|ni nourriture",
    "hazards": r"status keeps the count|état tient le compte",
}
SWORD = ItemSpec(name="Blade", kind="melee", damage_types={"slashing": 0})
SOMEONE = CreatureSpec(key="someone", name="Someone", gear=(SWORD, ItemSpec(name="Hat")))
# Grim has radiation off. Each other module is off at its own pair of tables, a French and an
# English one, so it is off at least once while any other is on.
TABLES = [[(language, number) for number in range(3)] for language in ("fr", "en")]
OFF_AT = dict(zip([it for it in TRACES if it != "radiation"], product(*TABLES), strict=True))


def traces_in(table, player, language):
    rules = table.gm.section("rules")
    words = [it[language == "fr"] for name, it in TRACES.items() if not rules[name]]
    unwanted = re.compile(rf"\b(?:{'|'.join([CASTAWAYS, *words])})", re.IGNORECASE)
    allowed = re.compile("|".join([HARMLESS, *(it for k, it in OWN_WORDS.items() if rules[k])]))
    return {
        (place, text)
        for person in (table.gm, player, table.screen)
        for place, text in sweep(table, person, language)
        if unwanted.search(text) and not allowed.search(text)
    }


@pytest.mark.sweep
@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize(
    ("kit", "hero", "foe"),
    [("fantasy", "wizard", "goblin"), ("grim", "poacher", "wolf"), ("blank", SOMEONE, SOMEONE)],
)
def test_a_kit_shows_nothing_of_another(db, kit, hero, foe, language):
    table = kit_table(kit)
    player = table.seats("Ysolde", hero)
    table.has(foe)
    if kit != "blank":
        table.gm.does("make_camp")
    assert traces_in(table, player, language) == set()


@pytest.mark.slow
@pytest.mark.parametrize(("language", "number"), [*TABLES[0], *TABLES[1]])
def test_a_module_that_is_off_shows_nowhere(db, language, number):
    table = kit_table("blank")
    table.plays_by(**{name: (language, number) not in OFF_AT.get(name, ()) for name in TRACES})
    player = table.seats("Ysolde", SOMEONE)
    table.has(SOMEONE)
    assert traces_in(table, player, language) == set()
