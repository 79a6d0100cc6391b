"""The thirty lines of the ten damage types, played on each core."""

import pytest

from campaign.creatures.sheets.models import ABILITY_FIELDS
from tests.combat.playing import (
    CORES,
    answers,
    decides,
    gear,
    hand,
    kinds,
    prompts,
    statuses,
    texts,
    write,
)

DEATH, GEAR = "death", "gear"


def lasting(status, first="fight"):
    return [(status, first), (status, 3), (status, 1)]


# The save, then what a failure brings on the base, + and ++ lines. Copied from the written rules.
SAVED_AGAINST = {
    "slashing": ("con", [DEATH] * 3),
    "flame": ("wil", [("panicked", 1)] * 3),
    "lightning": ("con", lasting("paralysed")),
    "frost": ("agi", lasting("immobilised")),
    "acid": ("int", [GEAR] * 3),
    "enchantment": ("wil", lasting("charmed")),
    "poison": ("con", [DEATH] * 3),
    "terror": ("cha", [("terrified", "fight"), ("cowed", 3), ("cowed", 1)]),
}
FLAME_EXTRA = (6, 4, 2)
PIERCED = (5, 3, 1)  # Of a defence of 5.

# At disadvantage, plain, at advantage: faces that just fail and just pass with a modifier of 0.
# Under the opposite edge, one of each pair would go the other way.
SAVES = {
    "2d10": [([10, 5, 5], [10, 5, 6]), ([5, 5], [5, 6]), ([1, 5, 5], [1, 5, 6])],
    "d20": [([20, 9], [20, 10]), ([9], [10]), ([1, 9], [1, 10])],
    "2d6": [([1, 3, 3], [1, 2, 3]), ([3, 3], [2, 3]), ([3, 3, 6], [2, 3, 6])],
}
# The attack's dice for each line, and its damage before any type.
BLOWS = {
    "2d10": [([9, 8, 1, 1], 5), ([9, 8, 1, 3], 5), ([9, 8, 4, 1], 5)],  # 17 + 2 + 1 − 5 − 10
    "d20": [([19, 1, 1, 4], 18), ([19, 1, 3, 4], 18), ([19, 4, 1, 4], 18)],  # 4 + 12 + 2
    "2d6": [([1, 1, 4], 11), ([1, 4, 4], 11), ([5, 1, 4], 3)],  # 16 or half of it, less 5
}
VICTIMS = ("Maëlle", "Ilan")


class Scene:
    """A prowler strikes both players at once. Each has a defence of 5; Maëlle's is metal."""

    def __init__(self, table, core, types, save=None):
        self.table = table
        for name in VICTIMS:
            abilities = {field: int(key != save) for key, field in ABILITY_FIELDS.items()}
            write(table, name, hp=99, hp_max=99, own_defence=2, **abilities)
            hand(table, name, "Coat", "armour", bonus=2, metal=name == "Maëlle")
            hand(table, name, "Buckler", "shield", bonus=1)
        self.weapon = hand(
            table, "Prowler 1", "Fang", "melee", bonus=1, dice="1d6+12", damage_types=types
        )
        table.plays_on(core)

    def strike(self, faces, victims=VICTIMS):
        table = self.table
        fields = {"attacker": table.id("Prowler 1"), "target": [table.id(v) for v in victims]}
        self.blow = table.gm.does("attack", weapon=self.weapon, faces=faces, **fields)
        return self.blow

    def lost(self):
        return [99 - self.table.hp(name) for name in VICTIMS]

    def borne(self, name):
        creature = self.table.creature(name)
        marks = [(it.status, it.turns or it.until) for it in creature.current_afflictions]
        return marks + [DEATH] * creature.dead + [GEAR] * (creature.defence < 5)

    def undo(self):
        self.table.gm.does("undo", entry=self.blow["seq"])
        assert (self.lost(), self.borne("Maëlle"), self.borne("Ilan")) == ([0, 0], [], [])


@pytest.mark.sweep
@pytest.mark.parametrize("core", CORES)
@pytest.mark.parametrize("kind", SAVED_AGAINST)
def test_lines_with_a_save(table, core, kind):
    save, failures = SAVED_AGAINST[kind]
    scene = Scene(table, core, {kind: 2}, save)
    label = {"agi": "DEX", "wil": "WIS"}.get(save, save.upper()) if core == "d20" else save.upper()
    for line, failure in enumerate(failures):
        (faces, damage), (failing, passing) = BLOWS[core][line], SAVES[core][line]
        scene.strike(faces)
        damage += FLAME_EXTRA[line] if kind == "flame" else 0
        assert scene.lost() == [damage * 2 if kind == "lightning" else damage, damage]
        at_once = [("burning", "")] if kind == "flame" else []
        for person, name, thrown in [
            (table.maelle, "Maëlle", failing),
            (table.ilan, "Ilan", passing),
        ]:
            [asked] = prompts(person)
            assert (asked["creature"]["name"], asked["title"]) == (name, f"Save: {label}")
            person.does("answer_prompt", prompt=asked["id"], faces=thrown)
        if failure in (DEATH, GEAR) or kind == "enchantment":
            assert scene.borne("Maëlle") == at_once
            decides(table, "confirm")
        assert (scene.borne("Maëlle"), scene.borne("Ilan")) == ([*at_once, failure], at_once)
        scene.undo()


@pytest.mark.sweep
@pytest.mark.parametrize("core", CORES)
def test_bludgeoning_lines_knock_out_with_no_save(table, core):
    scene = Scene(table, core, {"bludgeoning": 2})
    for (faces, damage), turns in zip(BLOWS[core], [[], [3, 5], [6, 1]], strict=True):
        scene.strike(faces + turns)
        assert (scene.lost(), prompts(table.gm)) == ([damage, damage], [])
        for name, end in zip(VICTIMS, turns or ["fight", "fight"], strict=True):
            assert scene.borne(name) == [("knocked_out", end)]
        scene.undo()


@pytest.mark.parametrize("core", ["2d10", "2d6"])
def test_piercing_lines_ignore_defence(table, core):
    scene = Scene(table, core, {"piercing": 2})
    for (faces, damage), pierced in zip(BLOWS[core], PIERCED, strict=True):
        scene.strike(faces)
        assert (scene.lost(), prompts(table.gm)) == ([damage + pierced] * 2, [])
        scene.undo()


def test_piercing_lines_lower_the_number_to_reach_on_d20(table):
    scene = Scene(table, "d20", {"piercing": 2})
    for (faces, damage), pierced in zip(BLOWS["d20"], PIERCED, strict=True):
        needed = 10 + 1 + 5 - pierced - 3
        scene.strike([needed - 1, *faces[1:3]])
        assert scene.lost() == [0, 0]
        scene.strike([needed, *faces[1:]])
        assert scene.lost() == [damage] * 2
        scene.undo()


def test_piercing_that_still_misses_leaves_the_full_defence(table):
    scene = Scene(table, "2d10", {"piercing": 2})
    scene.strike([4, 3, 1, 3], ["Ilan"])  # 7 + 3 − 5, and 8 with 3 ignored.
    assert table.hp("Prowler 1") == 12 - (10 - 5 - 2)


@pytest.mark.sweep
@pytest.mark.parametrize("core", CORES)
def test_a_line_needs_its_rank(table, core):
    scene = Scene(table, core, {})
    for rank in range(3):
        table.gm.does("set_damage_type", item=scene.weapon, damage_type="frost", rank=rank)
        for line, (faces, _damage) in enumerate(BLOWS[core]):
            before = len(prompts(table.ilan))
            scene.strike(faces, ["Ilan"])
            assert len(prompts(table.ilan)) - before == (line <= rank)
        write(table, "Ilan", hp=99)


def test_no_line_fires_without_a_one_or_on_a_miss(table):
    scene = Scene(table, "2d10", {"frost": 2})
    for faces in ([9, 8, 2, 3], [1, 2, 1, 1], [7, 5, 1, 1]):
        scene.strike(faces)
    assert (scene.lost(), prompts(table.gm)) == ([5, 5], [])


def test_a_strong_attacker_reads_the_effect_dice_against_four(table):
    scene = Scene(table, "2d10", {"frost": 2})
    write(table, "Prowler 1", strength=3)
    assert "against 4: Frost (+ line)" in texts(scene.strike([9, 8, 1, 4]))[0]


def test_piercing_then_metal_then_flame_then_the_critical(table):
    scene = Scene(table, "2d10", {"piercing": 2, "flame": 2, "lightning": 2})
    scene.strike([7, 7, 1, 3])
    margin = 14 + 3 - (5 - 3) - 10
    assert scene.lost() == [(margin * 2 + 4) * 2, (margin + 4) * 2]
    assert sorted(each["title"] for each in prompts(table.ilan)) == ["Save: CON", "Save: WIL"]


@pytest.mark.parametrize("change", [{"equipped": False}, {"destroyed": True}])
def test_metal_counts_only_while_it_is_worn(table, change):
    scene = Scene(table, "2d10", {"lightning": 2})
    table.gm.does("edit_item", item=str(gear(table, "Maëlle")["Coat"].pk), **change)
    scene.strike([9, 8, 1, 1])
    assert scene.lost() == [6, 5]  # Her padded jacket is left.


@pytest.mark.parametrize(
    ("types", "immunity", "damage", "saves"),
    [
        ({"flame": 2}, "type-flame", 0, []),
        ({"flame": 2, "frost": 2}, "type-flame", 5, ["Save: AGI"]),
        ({"frost": 2}, "status-immobilised", 5, []),
    ],
)
def test_immunities(table, types, immunity, damage, saves):
    scene = Scene(table, "2d10", types)
    table.gm.does("set_immunity", creature=table.id("Ilan"), add=immunity)
    assert "immune" in " ".join(texts(scene.strike([9, 8, 1, 1], ["Ilan"]))).lower()
    assert (scene.lost()[1], scene.borne("Ilan")) == (damage, [])
    assert [each["title"] for each in prompts(table.ilan)] == saves


def test_with_the_module_off_a_weapon_is_plain_and_keeps_its_types(table):
    scene = Scene(table, "2d10", {"flame": 2})
    table.gm.does("set_options", damage_types=False)
    scene.strike([9, 8], ["Ilan"])
    table.gm.does("set_options", damage_types=True)
    scene.strike([9, 8, 1, 1], ["Maëlle"])
    assert scene.lost() == [11, 5]


def test_a_partial_success_may_fail_a_save(table):
    scene = Scene(table, "2d6", {"frost": 2}, "agi")
    table.gm.does("set_options", partial_saves=False)
    scene.strike([1, 4, 4])
    answers(table.maelle, [2, 3])
    answers(table.ilan, [2, 2])
    assert (statuses(table, "Maëlle"), statuses(table, "Ilan")) == (["immobilised"], [])


def failed(table, kind, **options):
    """Ilan has failed a save against the + line."""
    scene = Scene(table, "2d10", {kind: 2})
    if options:
        table.gm.does("set_options", **options)
    scene.strike([9, 8, 1, 3], ["Ilan"])
    answers(table.ilan, [1, 2])
    return scene


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("kind", "decision", "hp", "borne", "told"),
    [
        ("poison", "confirm", 0, [DEATH], "Ilan dies"),
        ("poison", "soften", 0, [], "Ilan falls to 0 HP, and lives"),
        ("poison", "waive", 94, [], "Ilan is spared"),
        ("enchantment", "confirm", 94, [("charmed", 3)], "Ilan gains the status Charmed · 3 turns"),
        ("enchantment", "soften", 94, [("charmed", 1)], "Ilan gains the status Charmed · 1 turn"),
        ("enchantment", "waive", 94, [], "Ilan is spared"),
        ("acid", "confirm", 94, [GEAR], "Ilan has a piece of gear destroyed: Buckler"),
        ("acid", "soften", 94, [GEAR], "Ilan has a piece of gear damaged (−1): Buckler"),
        ("acid", "waive", 94, [], "Ilan is spared"),
    ],
)
def test_the_gravest_waits_for_the_gm(table, kind, decision, hp, borne, told):
    scene = failed(table, kind)
    assert (table.hp("Ilan"), scene.borne("Ilan"), prompts(table.ilan)) == (94, [], [])
    proposal = prompts(table.gm)[0]["id"]
    assert "may not" in table.ilan.is_refused("decide", prompt=proposal, decision="waive")
    decides(table, decision)
    assert (table.hp("Ilan"), scene.borne("Ilan")) == (hp, borne)
    assert table.maelle.heard.startswith(told)
    assert "already answered" in table.gm.is_refused("decide", prompt=proposal, decision="confirm")


@pytest.mark.parametrize(("decision", "defence"), [("confirm", 3), ("soften", 4)])
def test_the_gm_picks_the_piece_that_acid_eats(table, decision, defence):
    failed(table, "acid")
    [proposal] = prompts(table.gm)
    assert [piece["name"] for piece in proposal["pieces"]] == ["Buckler", "Coat"]
    wrong = {"prompt": proposal["id"], "decision": decision, "piece": table.id("Wrench")}
    assert table.gm.is_refused("decide", **wrong) == "Ilan is not wearing this."
    decides(table, decision, piece=proposal["pieces"][1]["id"])
    assert table.creature("Ilan").defence == defence
    assert gear(table, "Ilan")["Coat"].destroyed == (decision == "confirm")


def test_death_by_a_save_may_be_softened_for_the_whole_table(table):
    scene = failed(table, "slashing", or_dies="zero")
    assert (table.hp("Ilan"), scene.borne("Ilan"), prompts(table.gm)) == (0, [], [])


@pytest.mark.parametrize(("at_zero", "waiting"), [("down", []), ("dead", ["Death"])])
def test_zero_hit_points_kill_only_by_option_and_by_the_gms_word(table, at_zero, waiting):
    table.gm.does("set_options", at_zero=at_zero)
    table.gm.does("attack", attacker=table.id("Prowler 1"), target=table.id("Ilan"), faces=[0, 0])
    assert (table.hp("Ilan"), table.creature("Ilan").dead) == (0, False)
    assert [each["title"] for each in prompts(table.gm)] == waiting


def test_the_dead_are_asked_for_no_more_saves(table):
    scene = Scene(table, "2d10", {"slashing": 2, "frost": 2})
    scene.strike([9, 8, 1, 3], ["Ilan"])
    answers(table.ilan, [1, 2])
    assert [each["title"] for each in prompts(table.ilan)] == ["Save: AGI"]
    decides(table, "confirm")
    assert prompts(table.gm) == []
    scene.undo()
    assert prompts(table.gm) == []


def smite(table, kind, target="Prowler 1", save=(1, 2)):
    """The GM, with real dice, has Ilan fire the + line at an enemy."""
    rod = hand(table, "Ilan", "Rod", "melee", damage_types={kind: 1})
    fields = {"attacker": table.id("Ilan"), "target": table.id(target), "weapon": rod}
    return table.gm.does("attack", faces=[7, 6, 1, 2, *save], **fields)


def test_an_enemy_suffers_at_once(table):
    assert kinds(smite(table, "acid", save=())) == [
        "attack",
        "no_effect",
    ]  # It wears nothing to lose.
    hand(table, "Prowler 1", "Shell", "armour", bonus=1)
    assert kinds(smite(table, "acid")) == ["attack", "check", "gear_destroyed"]
    assert table.creature("Prowler 1").defence == 2
    assert kinds(smite(table, "enchantment")) == ["attack", "check", "status_given"]
    assert kinds(smite(table, "poison")) == ["attack", "check", "died"]
    assert (table.creature("Prowler 1").dead, prompts(table.gm)) == (True, [])


def test_the_gm_picks_between_an_enemys_armour_and_shield(table):
    shell = hand(table, "Prowler 3", "Shell", "armour", bonus=1)
    hand(table, "Prowler 3", "Lid", "shield", bonus=0)
    smite(table, "acid", "Prowler 3")
    [asked] = prompts(table.gm)
    assert [piece["name"] for piece in asked["pieces"]] == ["Lid", "Shell"]
    table.gm.does("decide", prompt=asked["id"], decision="confirm", piece=shell)
    assert table.creature("Prowler 3").defence == 2
    assert "Prowler 3" not in table.maelle.everything()


def test_softened_death_spares_a_boss_and_no_other_enemy(table):
    table.gm.does("set_options", or_dies="zero")
    for name, dead in [("Hollow", False), ("Prowler 1", True)]:
        smite(table, "poison", name)
        assert (table.hp(name), table.creature(name).dead) == (0, dead)


def test_an_enemys_save_may_wait_for_the_gm(table):
    table.gm.does("set_options", enemy_saves="asked")
    smite(table, "frost", save=())
    assert (statuses(table, "Prowler 1"), prompts(table.ilan)) == ([], [])
    answers(table.gm, [1, 2])
    assert statuses(table, "Prowler 1") == ["immobilised"]
