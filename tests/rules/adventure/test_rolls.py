import pytest

from rules.adventure import Check, Damage, Dice, Roll, Step, roll_of, skill_names
from tests.rules.adventure.reading import phrases


def rolls(text):
    """Each as its ability, skill, difficulty and whether it is a save, where it has them."""
    fields = (
        (it.ability, it.skill, it.difficulty, it.save and "save") for it in phrases(text, Roll)
    )
    return "; ".join(" ".join(map(str, filter(None, each))) for each in fields)


WORDINGS = {
    "wil Perception 13": (
        *("A DC 13 Perception check finds it.", "DC 13 Perception", "DC13 Perception"),
        *("DC: 13 Perception", "Perception (DC 13)", "Perception DC 13", "Perception: DC 13"),
        *("a DC 13 Wisdom (Perception) check", "Wisdom (Perception) check, DC 13"),
        *("**DC 13** *Perception*", "**DC\u00a013 Wisdom\n(Perception)**", "DC&nbsp;13 Perception"),
        *("DC 13 [Perception](rules/skills.md) check", "[[Skills#Perception|Perception]] DC 13"),
        *("Perception v. DC 13", "a Perception check against a DC of 13", "13 DC Perception"),
        *(
            "Roll Perception to see the wire (DC 13).",
            "Perception check (13)",
            "(DC 13) Perception",
        ),
        *(
            "DC 13 (Perception)",
            "DC 13 - Perception",
            "<b>DC 13</b> Perception",
            "`DC 13 Perception`",
        ),
        *("### The wire (Perception DC 13)", "a DC 13 Percep-\ntion check", "[Perception DC 13]"),
        *(
            "| Roll | Target |\n|-|-|\n| Perception | DC 13 |",
            "| Skill | DC |\n|-|-|\n| Perception | 13 |",
        ),
        *(
            "test de Sagesse (Perception) DD 13",
            "jet de Perception réussi DD 13",
            "Perception (DD13)",
        ),
        *(
            "un jet de Perception (réussi) DD 13",
            "jet de Perception, difficulté 13",
            "Perception ND 13",
            "Perception 13+ sees it",
            "Perception (13): a wire",
            "jet de Perception SD 13",
        ),
        *(
            "Perception (Diff. 13)",
            "test de PER difficulté 13",
            "test de Perception de difficulté 13",
        ),
        *("un test de Perception à 13", "Perception DD\u202f: 13", "test DD 13 de Perception"),
        *("[[/check Perception DC 13]]", "[[/check skill=prc dc=13]]", "[[/skill prc 13]]{Look}"),
        *(
            "@Check[type:Perception|dc:13]",
            "{@dc 13} {@skill Perception} check",
            "Perception (Wis) DC 13",
        ),
        "A Perception check with disadvantage, DC 13, finds it.",
        *("**Perception 13:** a wire", "Perception 13 to see it", "Perception ≥ 13"),
        *("DC 13 Wisdom/Perception", "a 13+ Perception check", "DC 13/18/23 Perception"),
        "un jet de Perception supérieur à 13",
    ),
    "agi 15 save": (
        *("a DC 15 Dexterity saving throw", "DC 15 DEX save", "dc 15 dex save", "Dex save DC 15"),
        *("Dexterity saving throw (DC 15)", "DC15 - DEX save", "Reflex DC 15", "DC 15 Ref save"),
        *("a DC 15 basic Reflex save", "Dexterity Saving Throw: DC 15", "AGI save, DC 15"),
        *(
            "must make a saving throw (Dexterity, DC 15)",
            "Dex saves (DC 15)",
            "DC 15 Dex. save",
            "jet de Dex (sauvegarde) DD 15",
            "save vs. breath (DC 15)",
        ),
        *("jet de sauvegarde de Dextérité DD 15", "sauvegarde DD15 de dextérité", "JS DEX DD 15"),
        *("JdS Dex DD 15", "TS de DEX (DD 15)", "JdS DEX 15 ou chute", "jet de Réflexes DD 15"),
        *("[[/save dex 15]]", "[[/sauvegarde Dextérité DD 15]]", "@Check[reflex|dc:15|basic:true]"),
        *("JdS de Dex. DD 15", "Sauv. DEX DD 15", "sauvegarde sur la Dextérité, DD 15"),
        *("DC 15 Dex for half", "Reflex half (DC 15)", "jet de Dextérité DD 15 (sauvegarde)"),
        "Each must make a DC 15 Dexterity saving throw. On a failed Dexterity save, they fall.",
    ),
    "str 20": (
        *("DC 20 Strength", "DC 20 STR", "(Force DD20)", "test de Force DD 20", "test de FOR [20]"),
        *("test de For. DD 20", "test de FOR difficile (20)", "test de FOR dif 20"),
        *("FOR DD 20", "a Strength check of 20 or more", "Strength check, difficulty 20"),
    ),
    "wil save": ("(WIL save to resist)", "a Will save", "sauvegarde de VOL", "Save vs. Spells"),
    "con save": ("save versus poison or die", "JS contre le poison", "make a Fortitude save"),
    "wil Perspicacité 15": ("jet de Perspicacité (réussi) DD 15",),
    "wil Spot 18": ("Spot DC 18", "DC 18 Spot check"),
    "cha Intimidation 12": ("DC 12 Charisma (Intimidation)",),
    "str Intimidation 12": ("DC 12 Strength (Intimidation)",),
    "agi thieves’ tools 15": ("DC 15 thieves’ tools check",),
    "Sailing 14": ("a DC 14 Sailing check", "DC 14 Sailing to land"),
    "Navigation 14": ("un test de Navigation DD 14",),
    "12": ("The lock is old (DC 12).", "Le DD pour le repérer est de 12.", "Escape DC 12"),
    "wil Survival 12; wil Survival 15": ("DC 12 Survival finds the trail; DC 15 counts them.",),
    "agi Stealth 16; agi Stealth 11": (
        "Stealth DC 16 gets them past the dog, DC 11 if it has eaten.",
        "They pass with a DC 16 (or DC 11 once it sleeps) Dexterity (Stealth) check.",
    ),
    "str 18; 12": ("Force DD 18 pour la défoncer, DD 12 pour la crocheter.",),
    "int Religion 15": ("DC 15 Knowledge (Religion)", "test de Connaissances (Religion) DD 15"),
    "cha Performance 15; cha Deception 12": ("DC 15 Performance, DC 12 Deception",),
    "int Nature 16; int Religion 14": (
        *("Nature DC 16, Religion DC 14", "Nature (DC 16) or Religion (DC 14)"),
        *("Nature DD 16\nReligion DD 14", "DC 16 Nature or Religion DC 14"),
    ),
    "int History; int History 10; int History 15": (
        "Ask for a History check:\n\n- DC 10: a king lies here.\n- **DC 15:** he was poisoned.",
    ),
    "": (
        *(
            "Spell save DC 13",
            "Its save DC is 13.",
            "(DD de sauvegarde contre les sorts 13)",
            "(spell save DC 13, +5 to hit)",
            "DD de sauvegarde des sorts 13",
        ),
        *(
            "Son DD des sorts est de 13.",
            "passive Perception 14",
            "passive Wisdom (Perception) DC 14",
        ),
        *("Perception passive DD 14", "a DC 14 passive Perception", "Saving Throws Dex +5, Con +3"),
        *(
            "It has advantage on Stealth checks.",
            "They have advantage on their next Dexterity save.",
        ),
        *("No Athletics check is needed.", "They will save the child.", "I will save you."),
        *("It is a test of strength.", "Check the history of the town.", "A check for 15 gold."),
        *("Aucun jet de Perception ne le trouve.", "AC 15, 10 STR", "Washington DC 20001"),
        *("Difficulty: 3", "Ogre (ND 3)", "The DC increases by 5.", "```\nDC 15 Perception\n```"),
        *("Un objet de perception.", "Les DD vont de 10 à 20.", "Save DC 10-15 is a setback."),
        *("The hag casts *web* (DC 13).", "Il lance sommeil (DD 13).", "Innate Spells DC 21"),
        *("sauvegarde contre ses sorts DD 13", "Stealth 15, Arcana 12", "Her Insight is 15."),
        "**Spellcasting.** Its spellcasting ability is Wisdom (save DC 13, +5 to hit with spells).",
    ),
}


@pytest.mark.parametrize("expected", WORDINGS)
def test_a_roll_is_read_however_it_is_worded(expected):
    assert {text: found for text in WORDINGS[expected] if (found := rolls(text)) != expected} == {}


@pytest.mark.parametrize(
    "text",
    [
        "DC 13 Insight or Perception",
        "DC 13 Insight/Perception check",
        "Insight or Perception (DC 13)",
        "a DC 13 Wisdom (Insight or Perception) check",
        "a DC 13 Wisdom (Insight) check or a Wisdom (Perception) check",
    ],
)
def test_alternatives_are_one_button(text):
    (roll,) = phrases(text, Roll)
    assert (roll.skill, roll.difficulty) == ("Insight", 13)
    assert roll.alternatives == (Check("wil", "Perception"),)


def test_a_phrase_knows_its_place_in_the_source():
    text = "Élodie  sees it with a **DC 13 [Insight](a.md)** check, or not."
    (roll,) = phrases(text, Roll)
    assert (text[roll.start : roll.end], roll.words) == (
        "DC 13 [Insight](a.md)** check",
        "DC 13 Insight check",
    )


def test_a_skill_has_its_names_in_both_languages():
    assert {"insight", "intuition"} <= skill_names("Perspicacité")
    assert skill_names("Voile") == {"voile"}
    assert roll_of("Escamotage DD 12").ability == "agi"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It deals 7 (2d6) poison damage.", [("2d6", "poison", None, False)]),
        ("They take 5 fire damage.", [("5", "flame", None, False)]),
        ("Il inflige 1D8 + 2 points de dégâts de froid.", [("1d8+2", "frost", None, False)]),
        ("La lame fait 2d6 DM.", [("2d6", None, None, False)]),
        ("DC 12 Dex save or take 3d6 acid.", [("3d6", "acid", 12, False)]),
        (
            "Make a DC 14 Dex save, taking 10 (3d6) fire damage on a failed save, or half as much.",
            [("3d6", "flame", 14, True)],
        ),
        ("JS DEX DD 13 ou 2d6 dégâts, moitié en cas de réussite.", [("2d6", None, 13, True)]),
        ("2d4 damage (half on a successful CON save DC 10)", [("2d4", None, 10, True)]),
        ("4d6 fire damage (DC 20 basic Reflex save)", [("4d6", "flame", 20, True)]),
        (
            (
                "A dart deals 1d4 piercing damage and forces a DC 11 Con save. On a failure, the "
                "target takes 2d10 poison damage, or half on a success."
            ),
            [("1d4", "piercing", None, False), ("2d10", "poison", 11, True)],
        ),
        ("Call for a DC 9 Dex save.\n\nOn a failure, 1d6 damage.", [("1d6", None, 9, False)]),
        ("DC 9 Str save or take 1d6 damage and move at half speed.", [("1d6", None, 9, False)]),
        ("DC 9 Perception spots it. The pit deals 2d6 damage.", [("2d6", None, None, False)]),
        ("[[/damage 2d6 fire]]", [("2d6", "flame", None, False)]),
        ("The door breaks after 10 damage. It loses 1d4 STR damage.", []),
    ],
)
def test_damage_follows_its_save(text, expected):
    found = phrases(text, Damage)
    assert [(i.formula, i.type, i.save and i.save.difficulty, i.half) for i in found] == expected


def test_dice_are_those_that_can_be_rolled():
    text = (
        "Wait 1d4+1 hours, roll a d6, then [[/r 2d8]] or `dice: 3d4`. "
        "A dagger (d8), room D4, 0d0, a 3D model, and an ox (hp 2d8)."
    )
    assert [it.formula for it in phrases(text, Dice)] == ["1d4+1", "1d6", "2d8", "3d4"]


def test_a_command_that_says_more_than_a_roll_is_a_step():
    found = phrases("[[/damage 2d6, Ilan]] [[/time 1 h|DC 12 Stealth]] [[/roll 1d6; /camp]]{Go}")
    assert [(type(it), it.text, it.label) for it in found] == [
        (Step, "/damage 2d6, Ilan", ""),
        (Step, "/time 1 h", "DC 12 Stealth"),
        (Step, "/roll 1d6; /camp", "Go"),
    ]
