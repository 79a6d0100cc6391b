"""Short ways to set a scene with the standing cast, and to read one seat's screen."""

from django.utils import translation

from campaign.models import Creature, Item

CORES = ("2d10", "2d6", "d20")


def sees(person, section):
    """One section of the seat's view, without the cost of the others."""
    with translation.override("en"):
        return person.section(section)


def texts(answer):
    return [entry["text"].replace("\u00a0", " ") for entry in answer["entries"]]


def kinds(answer):
    return [entry["kind"] for entry in answer["entries"]]


def write(table, name, **values):
    """What a sheet held before the scene."""
    assert Creature.objects.filter(campaign=table.campaign, name=name).update(**values)


def set_hp(table, name, amount):
    return table.gm.does("adjust_hp", creature=table.id(name), amount=amount, way="set")


def hand(table, owner, name, kind, **values):
    creature = table.creature(owner)
    item = Item(campaign=table.campaign, creature=creature, name=name, kind=kind, **values)
    Item.objects.bulk_create([item])
    return str(item.pk)


def gear(table, owner):
    return {item.name: item for item in table.creature(owner).gear}


def statuses(table, name):
    return [each.status for each in table.creature(name).current_afflictions]


def prompts(person):
    return sees(person, "prompts")


def answers(person, faces, **fields):
    return person.does("answer_prompt", prompt=prompts(person)[0]["id"], faces=faces, **fields)


def decides(table, decision, **fields):
    [proposal] = [each for each in prompts(table.gm) if each["kind"] == "proposal"]
    return table.gm.does("decide", prompt=proposal["id"], decision=decision, **fields)


def skirmish(table):
    """A fight on 2d10, in the order Maëlle, Ilan, Prowler 1. It is Maëlle's turn."""
    for name in ("Sacha", "Noé", "Prowler 2"):
        write(table, name, archived=True)
    table.gm.does("start_fight", faces=[9, 9, 5, 5, 2, 2])


def active(table):
    return sees(table.gm, "fight")["active_name"]


def next_turn(table, times=1, **fields):
    for _turn in range(times):
        answer = table.gm.does("next_turn", moment=sees(table.gm, "fight")["moment"], **fields)
    return answer
