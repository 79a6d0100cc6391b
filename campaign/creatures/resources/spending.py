"""Finding a creature's resource by its name, and paying a cost with it."""

from typing import TypedDict

from django.utils.translation import gettext

from campaign.creatures.resources.models import Resource
from campaign.creatures.sheets.models import Creature
from campaign.table.play import Play
from campaign.table.searching import folded
from campaign.table.wording import in_language
from rules.packs import Text
from rules.table_text import versions


class Spent(TypedDict):
    """For an entry. Outside the party, it is for the GM alone."""

    name: str
    amount: int
    left: int
    most: int


def resource_named(creature: Creature, name: Text) -> Resource | None:
    """In any language, whatever the case and the accents. A present name beats a former one."""
    wanted, own = set(map(folded, versions(name).values())), creature.resources
    found = [each for each in own if folded(each.name) in wanted]
    found = found or [it for it in own if not wanted.isdisjoint(map(folded, it.other_names))]
    return found[0] if found else None


def can_pay(creature: Creature, name: Text, amount: int = 1) -> bool:
    """What costs nothing, or a resource that the sheet does not keep, is free."""
    resource = resource_named(creature, name) if name else None
    return resource is None or resource.left >= amount


def why_cannot_pay(creature: Creature, name: Text, amount: int = 1) -> str:
    if can_pay(creature, name, amount):
        return ""
    words = {"who": creature.name, "name": resource_named(creature, name) or in_language(name)}
    return gettext("%(who)s does not have enough left: %(name)s.") % words


def spend(play: Play, creature: Creature, name: Text, amount: int = 1) -> Spent | None:
    """Too little stops a player, and warns the GM. The caller tells the journal."""
    resource = resource_named(creature, name) if name and amount else None
    if resource is None:
        return None
    play.refuse_or_warn(why_cannot_pay(creature, name, amount))
    paid = min(amount, resource.left)
    play.change(resource, left=resource.left - paid)
    return Spent(name=resource.name, amount=paid, left=resource.left, most=resource.most)


def spent_line(spent: Spent) -> str:
    return gettext("%(name)s: %(left)d of %(most)d left") % spent
