"""A secret of every kind, for tests that search all that a player receives."""

import json

from tests.combat.fights import prompt
from tests.people.heroes.examples import HERO, file_with
from tests.story.sound.sound_examples import tone, uploaded
from tests.table.examples import SECRET_ENEMY

# What Maëlle may know, and Ilan may not.
CONFIDED = "Psst"
# A secret until the GM reveals it.
ECHO_ECHO = ("echo-echo", "echo_echo")


def plant_secrets(table):
    gm = table.gm
    gm.does("edit_sheet", creature=table.id(SECRET_ENEMY), notes="Canary", concept="Canary")
    gm.does("edit_sheet", creature=table.id("Prowler 1"), notes="Canary", hp_max=7919)
    gm.does("edit_sheet", creature=table.id("Maëlle"), gm_notes="Canary")
    gm.does("edit_sheet", creature=table.id("Sacha"), notes="Canary")
    gm.does("retire_event", event="anemone_hive", retired=True)
    gm.does("retire_event", event="anemone_hive", retired=False)
    secret_status = table.afflict("Maëlle", "anosmic", cause="Canary", secret=True)
    table.campaign.refresh_from_db()
    return [
        *plant_secrets_of_combat(table),
        *plant_secrets_of_the_journey(table),
        *plant_secrets_of_sheets(table),
        *plant_secrets_of_the_story(table),
        *("Canary", "Anosmic", "anosmic", "/ 7919", ": 7919", "Hunts in threes", secret_status),
        *(SECRET_ENEMY, table.id(SECRET_ENEMY), *ECHO_ECHO, "anemone", "trampled"),
        *(table.campaign.invite_token, gm.token),
    ]


def plant_secrets_of_combat(table):
    gm, hollow, lurker = table.gm, table.id("Hollow"), table.id(SECRET_ENEMY)
    gm.does("add_item", creature=lurker, name="Canary fang", kind="melee")
    gm.does("add_skill", creature=lurker, name="Canary stalking", ability="agi")
    gm.does("prepare_encounter", name="Canary lair", enemies=[hollow])
    gm.does("prepare_loot", name="Canary hoard", items="Canary pearl")
    # Nobody may know of the duel for Sacha's mind, and only Maëlle of the one for hers.
    duel = {"attacker": hollow, "why": "Canary", "bonus": 1}
    gm.does("start_duel", victim=table.id("Sacha"), audience="blind", faces=[9, 9, 1, 1], **duel)
    verdict = prompt(gm)
    gm.does("start_duel", victim=table.id("Maëlle"), audience="gm", faces=[9, 9], **duel)
    answer = {"prompt": prompt(table.maelle), "why": CONFIDED, "bonus": 1, "faces": [1, 1]}
    table.maelle.does("answer_prompt", **answer)
    gm.does("decide", prompt=prompt(gm), decision="confirm")
    gm.does("give_order", creature=table.id("Maëlle"), text=f"{CONFIDED}: lead them astray")
    hoard, encounters = gm.section("loot")[-1], gm.section("encounters")
    ids = [hollow, verdict, hoard["id"], hoard["finds"][0]["id"], *(e["id"] for e in encounters)]
    return ["Hollow", "Attacks minds", "Ambush at the ford", "mind of Sacha", *ids]


def plant_secrets_of_the_journey(table):
    gm, noe = table.gm, table.id("Noé")
    # The slowest disease, so that its symptoms stop no example's clock.
    gm.does("risk_contagion", creatures=[noe], disease="glass_lung", certain=True)
    gm.does("set_dose", creature=noe, dose=7717.3)
    gm.does("note_fact", text="Canary debt")
    return ["Glass lung", "glass_lung", "7717.3"]


def plant_secrets_of_sheets(table):
    """On a foe that everyone sees, and on a flask that Ilan carries."""
    gm, foe = table.gm, table.id("Prowler 1")
    library = {
        "coins": {"key": "shell", "name": "Shell", "short": "sh"},
        "damage_types": {"key": "canary_rot", "name": "Canary rot"},
    }
    for kind, entry in library.items():
        gm.does("save_content", kind=kind, data=json.dumps(entry))
    gm.does("adjust_money", creatures=[foe], amount="97 sh")
    gm.does("edit_sheet", creature=foe, experience=7727, description="Canary beast")
    gm.does("add_resource", creature=foe, name="Canary fury")
    gm.does("add_trait", creature=foe, name="Canary scales")
    gm.does("set_resistance", creature=foe, damage_type="canary_rot", tolerance="resistances")
    gm.does("keep_roll", creature=foe, name="Canary omen", formula="1d6")
    gm.does("add_item", creature=table.id("Ilan"), name="Blue flask", kind="consumable")
    curse = {"status": "anosmic", "saving": "con", "cost": "Luck %%Canary%%", "price": "89 sh"}
    gm.does("edit_item", item=table.id("Blue flask"), **curse)
    gm.does("add_trait", creature=table.id("Ilan"), name="Mark", text="Itches. %%1d4 Canary%%")
    return ["canary_rot", "97\u00a0sh", '"money": 97', "7,727", '"experience": 7727']


def plant_secrets_of_the_story(table):
    gm = table.gm
    gm.does("open_shop", name="Canary den", wares="Canary dust: 83 sh", hidden=True)
    sound = uploaded(table, "Canary theme.wav", tone(hertz=220))
    gm.does("play_sound", channel="ambience", sound=sound.digest)
    table.maelle.does("offer_hero", file=file_with(HERO | {"name": f"{CONFIDED} heir"}))
    [shop] = gm.section("shops")
    return [shop["id"], shop["wares"][0]["id"], "83\u00a0sh"]
