"""Steps that hand out items, or coins."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.creatures.sheets.models import Creature
from campaign.story.steps.naming import Stack, Stacks, Who
from campaign.story.steps.registry import Call, Calls, call, step


@step(
    pgettext_lazy("step", "give"),
    _("Give an item"),
    icon="gift",
    group="fights",
    who=Who(),
    stacks=Stacks(),
)
def give(who: list[Creature], stacks: list[Stack]) -> Calls:
    return (_gift(stack, creature) for creature in who for stack in stacks)


@step(
    pgettext_lazy("step", "bag"),
    _("Put in the party’s bag"),
    icon="backpack",
    group="fights",
    stacks=Stacks(),
)
def bag(stacks: list[Stack]) -> Calls:
    return (_gift(stack, None) for stack in stacks)


def _gift(stack: Stack, creature: Creature | None) -> Call:
    if stack.is_money:
        return call("adjust_money", amount=stack.name, creatures=creature, party=not creature)
    if stack.key:
        return call("give_item", key=stack.key, creature=creature, quantity=stack.quantity)
    return call("add_item", name=stack.name, creature=creature, quantity=stack.quantity)
