"""The demo's sheets: four castaways, the prowlers of the ford, and Hollow."""

from django.utils.translation import gettext as _

from campaign.archive.demo.adventure import read_file
from campaign.content.shelf import built_in
from campaign.creatures.gear.models import Item
from campaign.creatures.making import make_creature, make_creatures
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature, Skill
from campaign.table.models import Facts
from campaign.table.play import Play
from rules.packs import Pack


def castaways(play: Play) -> None:
    maelle = _creature(play, "Maëlle", (3, 2, 1, 0, 1, 0), 18, concept=_("Scout"), hue=0)
    _item(play, maelle, _("Hatchet"), "melee", 1, damage_types={"slashing": 0})
    _item(play, maelle, _("Sling"), "ranged", dice="1d4")
    _item(play, maelle, _("Padded jacket"), "armour", 1)
    _item(play, maelle, _("Compass"), "compass")
    _skills(play, maelle, (_("Survival"), "con", 2), (_("Perception"), "wil", 1))

    ilan = _creature(play, "Ilan", (1, 3, 0, 2, 0, 1), 15, concept=_("Mechanic"), hue=1)
    _item(play, ilan, _("Rivet gun"), "ranged", 1, damage_types={"piercing": 2})
    _item(play, ilan, _("Wrench"), "melee", damage_types={"bludgeoning": 0})
    _skills(play, ilan, (_("Repair"), "int", 2), (_("Stealth"), "agi", 1))

    sacha = _creature(play, "Sacha", (2, 0, 1, 2, 3, -1), 16, concept=_("Medic"), hue=2)
    _item(play, sacha, _("Staff"), "melee", damage_types={"bludgeoning": 1})
    _item(play, sacha, _("Hull plate"), "shield", 1)
    _item(play, sacha, _("Medical kit"), "kit", quantity=2)
    _item(play, sacha, _("Lung-bladder"), "decoy")
    _skills(play, sacha, (_("First aid"), "int", 2))

    noe = _creature(play, "Noé", (-1, 1, 0, 3, 1, 3), 12, concept=_("Linguist"), hue=3)
    _item(play, noe, _("Flare pistol"), "ranged", 1, damage_types={"flame": 2})
    lull: Facts = {"status": "cowed", "saving": "wil", "concentration": True}
    _item(play, noe, _("Lullaby"), "spell", text=_("An old song that stills a beast."), **lull)
    _item(play, noe, _("Notebook"))
    _skills(play, noe, (_("Persuasion"), "cha", 2), (_("Orientation"), "int", 1))


def foes(play: Play) -> None:
    """Those who are there from the start: the adventure's prowlers, and the kit's Hollow."""
    specs = {each.key: each for each in Pack.model_validate_json(read_file("pack.json")).creatures}
    prowlers = make_creatures(play, specs["prowler"], 3)
    for prowler in prowlers:
        play.change(prowler, hidden=prowler is prowlers[-1])
    make_creature(play, built_in("creatures")["hollow"])


def _creature(play: Play, name: str, scores: tuple[int, ...], hp: int, **more: object) -> Creature:
    abilities = dict(zip(ABILITY_FIELDS.values(), scores, strict=True))
    return play.create(Creature, name=name, hp=hp, hp_max=hp, **abilities, **more)


def _item(
    play: Play, creature: Creature, name: str, kind: str = "other", bonus: int = 0, **more: object
) -> None:
    play.create(Item, creature=creature, name=name, kind=kind, bonus=bonus, **more)


def _skills(play: Play, creature: Creature, *skills: tuple[str, str, int]) -> None:
    for name, ability, bonus in skills:
        play.create(Skill, creature=creature, name=name, ability=ability, bonus=bonus)
