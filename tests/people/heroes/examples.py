import json

from campaign.people.heroes.models import HeroOffer

HERO = {
    "key": "ysolde",
    "name": "Ysolde",
    "scores": {"int": 17},
    "money": 25,
    "resistances": ["starlight"],
    "gear": [{"name": "Staff", "kind": "melee"}],
    "rolls": [{"key": "own", "name": "Omen", "formula": "1d6"}],
}


def file_with(hero=HERO, **lists):
    return json.dumps({"format": "veillee-pack", "version": 2, "heroes": [hero], **lists})


def waiting():
    return str(HeroOffer.objects.filter(archived=False).latest("serial").pk)


def deciding(t):
    t.ilan.does("offer_hero", file=file_with())
    return t.gm, {"request": waiting()}


EXAMPLES = {
    "offer_hero": [lambda t: (t.ilan, {"file": file_with()})],
    "accept_hero": [deciding],
    "decline_hero": [deciding],
}
ANYONE = {"offer_hero"}
