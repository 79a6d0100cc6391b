"""What a change to the past does to creatures, in words for each seat, and what it must mend."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.content.rulebook import rulebook
from campaign.creatures.counters.models import Reading
from campaign.creatures.counters.readings import counts_of
from campaign.creatures.gear import reach
from campaign.creatures.gear.models import Item
from campaign.creatures.prompts.asking import open_prompts
from campaign.creatures.prompts.models import PROPOSAL, Prompt
from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import health_of, health_word
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import known_afflictions
from campaign.creatures.statuses.lifetime import stop_concentrating
from campaign.creatures.statuses.models import Affliction
from campaign.table.models import Seat
from campaign.table.past.differences import differences_in, moved
from campaign.table.past.repeating import Former, change_repeated
from campaign.table.past.rewinding import net, row_at
from campaign.table.play import Play
from campaign.table.wording import in_language, name_list
from rules.packs import Text


class Seen(NamedTuple):
    """What a seat knows of a creature."""

    name: str
    is_outsider: bool
    health: str
    hp: int | None
    statuses: dict[str, Text]
    # The rest is for whoever plays it.
    spell: str = ""
    counters: tuple[tuple[Text, int], ...] = ()
    gear: Counter[str] | None = None
    rolls: frozenset[object] = frozenset()
    awaits_the_gm: bool = False


def _creatures(seat: Seat) -> dict[Creature, Seen]:
    prompts = open_prompts(seat)
    return {each: _seen(seat, each, prompts.where(creature=each)) for each in access.visible(seat)}


def _seen(seat: Seat, creature: Creature, prompts: list[Prompt]) -> Seen:
    known = (each for each in known_afflictions(creature) if seat.is_gm or not each.secret)
    seen = Seen(
        creature.name,
        not creature.in_party,
        health_of(creature),
        creature.hp if seat.is_gm or creature.in_party else None,
        {each.status: rulebook().statuses[each.status].name for each in known},
    )
    if not access.controls(seat, creature):
        return seen
    return seen._replace(
        spell=creature.concentrating.name if creature.concentrating else "",
        counters=tuple((counter.name, value) for counter, value in counts_of(creature)),
        gear=_counted(creature.gear),
        rolls=frozenset(each for each in prompts if each.kind != PROPOSAL),
        awaits_the_gm=any(each.kind == PROPOSAL for each in prompts),
    )


def _counted(items: list[Item]) -> Counter[str]:
    counts = Counter[str]()
    for item in items:
        counts[item.name] += item.quantity
    return counts


@differences_in(
    _creatures,
    order=10,
    covers={
        Creature: {"hp", "dead", "archived", "concentrating_id"},
        Affliction: {"archived", "elapsed", "starts"},
        Item: {"quantity", "archived", "creature_id", "pile", "burnt"},
        Prompt: None,
        Reading: None,
    },
)
def _creature_lines(before: dict[Creature, Seen], after: dict[Creature, Seen]) -> Iterator[str]:
    if left := [seen.name for creature, seen in before.items() if creature not in after]:
        sentence = ngettext("%(who)s is no longer there", "%(who)s are no longer there", len(left))
        yield sentence % {"who": name_list(left)}
    if came := [seen.name for creature, seen in after.items() if creature not in before]:
        sentence = ngettext("%(who)s is there", "%(who)s are there", len(came))
        yield sentence % {"who": name_list(came)}
    for creature, seen in after.items():
        if creature in before and before[creature] != seen:
            yield from _health_lines(before[creature], seen)
            yield from _own_lines(before[creature], seen)


def _health_lines(was: Seen, now: Seen) -> Iterator[str]:
    words = [health_word(each.health, is_enemy=each.is_outsider) for each in (was, now)]
    has_figures = was.hp is not None and now.hp is not None
    if has_figures and was.hp != now.hp:
        yield moved(now.name, was.hp, _("%d HP") % (now.hp or 0))
    if words[0] != words[1] and (not has_figures or "dead" in (was.health, now.health)):
        yield moved(now.name, *words)
    for key, name in (was.statuses | now.statuses).items():
        named = {"who": now.name, "status": in_language(name)}
        if key not in now.statuses:
            yield _("%(who)s no longer has the status %(status)s") % named
        elif key not in was.statuses:
            yield _("%(who)s has the status %(status)s") % named


def _own_lines(was: Seen, now: Seen) -> Iterator[str]:
    if was.gear is None or now.gear is None:
        return
    if was.spell != now.spell:
        yield moved(f"{now.name} · {_('Concentration')}", was.spell or "—", now.spell or "—")
    for (former, before), (name, after) in zip(was.counters, now.counters, strict=False):
        if former == name and before != after:
            yield moved(f"{now.name} · {in_language(name)}", before, after)
    yield from _item_lines(now.name, was.gear, now.gear)
    if len(now.rolls) > len(was.rolls):
        yield _("%s has a roll to make") % now.name
    elif len(now.rolls) < len(was.rolls):
        yield _("%(who)s no longer has to roll") % {"who": now.name}
    if now.awaits_the_gm and not was.awaits_the_gm:
        yield _("The fate of %(who)s is in the GM’s hands") % {"who": now.name}


def _item_lines(owner: object, before: Counter[str], after: Counter[str]) -> Iterator[str]:
    for name in {**before, **after}:
        if before[name] != after[name]:
            yield moved(f"{owner} · {name}", before[name], after[name])


def _piles(_seat: Seat) -> dict[Item.Pile, Counter[str]]:
    return {pile: _counted(reach.shared_items().where(pile=pile)) for pile in Item.SHARED_PILES}


@differences_in(_piles, order=30, covers={})
def _pile_lines(
    before: dict[Item.Pile, Counter[str]], after: dict[Item.Pile, Counter[str]]
) -> Iterator[str]:
    for pile in Item.SHARED_PILES:
        yield from _item_lines(pile.label, before[pile], after[pile])


@change_repeated.listen(5)
def _leave_the_rest_of_a_stack(play: Play, former: Former) -> None:
    """A whole stack that was given or removed may now be larger. Only as many go as first did."""
    for key, fields in net(play.changes).items():
        item, before = row_at(key), {name: values[0] for name, values in fields.items()}
        if not isinstance(item, Item) or before.get("archived"):
            continue
        if "quantity" in fields:
            play.change(item, archived=item.archived and not item.quantity)
            continue
        rest = item.quantity - former(item, "quantity")
        if rest > 0 and fields.keys() & {"creature_id", "pile", "archived"}:
            play.change(item, quantity=item.quantity - rest)
            play.create(Item, **item.copied() | before | {"quantity": rest})


@change_repeated.listen(10)
def _end_spells_of_the_fallen(play: Play, former: Former) -> None:
    for creature in Creature.where(hp=0):
        stop_concentrating(play, creature)
