"""A secret of every kind, for tests that search all that a player receives."""

from tests.combat.fights import prompt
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
