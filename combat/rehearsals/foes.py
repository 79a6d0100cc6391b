"""One foe more or fewer, in a prepared encounter or among those who face the party."""

import re

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.creation import MAX_COPIES
from campaign.creatures.sheets.models import Creature
from campaign.story.steps.naming import without_number
from campaign.table.actions import GM, action, run_within
from campaign.table.cards import presents_sentence
from campaign.table.forms import DiceForm, KeysField, RowField
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale
from combat.fights.models import Encounter, Fight


class MoreFoesForm(DiceForm):
    # With none, those in the fight, or else those in view.
    encounter = RowField(lambda seat: Encounter.where(), label=_("Encounter"), required=False)
    kinds = KeysField(label=_("Enemies"))  # By the name that copies share.
    more = KeysField(label=_("Count"))  # Of each kind. Below 0, fewer.


def foes_of(encounter: Encounter | None) -> list[Creature]:
    """Those that can still fight."""
    fight = Fight.current()
    if encounter:
        listed = Creature.among(encounter.enemies)
    elif fight.is_on:
        listed = Creature.among(place.who for place in fight.order.present)
    else:
        listed = Creature.where(hidden=False)
    return [each for each in listed if each.is_enemy and each.hp]


def by_kind(foes: list[Creature]) -> dict[str, list[Creature]]:
    kinds: dict[str, list[Creature]] = {}
    for foe in foes:
        kinds.setdefault(without_number(foe.real_name), []).append(foe)
    return kinds


def changes_asked(kinds: list[str], more: list[str]) -> dict[str, int]:
    are_numbers = all(re.fullmatch(r"[-+]?[0-9]{1,3}", each) for each in more)
    if len(kinds) != len(more) or not are_numbers:
        raise RefusalError(gettext("Give a count for each kind of enemy."), field="more")
    if any(int(each) > MAX_COPIES for each in more):
        cause = gettext("At most %d of a kind come in at once.") % MAX_COPIES
        raise RefusalError(cause, field="more")
    return {kind: int(by) for kind, by in zip(kinds, more, strict=True) if int(by)}


@action(MoreFoesForm, by=GM)
def adjust_foes(
    play: Play, *, encounter: Encounter | None, kinds: list[str], more: list[str]
) -> None:
    """Newcomers are fresh copies. Those who go are the last of their kind, and end up hidden."""
    present, changes = by_kind(foes_of(encounter)), changes_asked(kinds, more)
    for kind, by in changes.items():
        if len(present.get(kind, ())) < max(1, -by):
            raise stale(gettext("There are no longer that many of these: %s.") % kind)
    if not changes or sum(map(len, present.values())) + sum(changes.values()) < 1:
        raise RefusalError(gettext("Choose at least one enemy."), field="more")
    counts = ", ".join(f"{kind} × {len(present[kind]) + by}" for kind, by in changes.items())
    play.tell(FOES_ADJUSTED(what=counts), GM_ALONE, headline=True)
    for kind, by in changes.items():
        if by > 0:
            _add(play, encounter, present[kind][-1], by)
        else:
            _withdraw(play, encounter, present[kind][by:])


def _add(play: Play, encounter: Encounter | None, model: Creature, count: int) -> None:
    before = set(Creature.where())
    run_within(play, "copy_enemy", creature=model, copies=count)
    copies = [each for each in Creature.where() if each not in before]
    if encounter:
        play.change(encounter, enemies=[*encounter.enemies, *(str(each.pk) for each in copies)])
        return
    for each in copies:
        if not model.hidden:
            run_within(play, "show_enemy", creature=each, hidden=False)
        else:  # It lurks, as its model does.
            run_within(play, "join_fight", creature=each)


def _withdraw(play: Play, encounter: Encounter | None, foes: list[Creature]) -> None:
    if encounter:
        gone = {str(each.pk) for each in foes}
        enemies, lurking = (
            [each for each in ids if each not in gone]
            for ids in (encounter.enemies, encounter.lurking)
        )
        play.change(encounter, enemies=enemies, lurking=lurking)
        return
    for each in foes:
        if Fight.current().is_on:
            run_within(play, "leave_fight", creature=each)
        if not each.hidden:
            run_within(play, "show_enemy", creature=each, hidden=True)


FOES_ADJUSTED = presents_sentence("foes_adjusted", _("The foes are now: %(what)s"))
