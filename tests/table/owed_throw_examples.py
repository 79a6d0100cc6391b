from campaign.table.past.models import OwedThrow


def asking(t):
    entry = t.maelle.does("roll", expression="d20", faces=[3])["seq"]
    wanted = {"count": 2, "sides": 6, "place": entry, "entry": entry, "rewrite": "undo"}
    return t.gm, {"player": t.maelle.id, "sent": f"entry={entry}&Canary=1", **wanted}


def asked(t):
    t.gm.does("ask_for_owed_dice", **asking(t)[1])
    return str(OwedThrow.objects.get(campaign=t.campaign).pk)


EXAMPLES = {
    "ask_for_owed_dice": [asking],
    "throw_owed_dice": [lambda t: (t.maelle, {"throw": asked(t), "faces": [2, 5]})],
    "cancel_owed_dice": [lambda t: (t.gm, {"throw": asked(t)})],
}
OUTSIDE_UNDO = set(EXAMPLES)
PLAYERS_ONLY = {"throw_owed_dice"}
READ_ARCHIVED_ROWS = {"ask_for_owed_dice"}
