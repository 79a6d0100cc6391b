"""Stealth against passive Perception, both as the party's pace leaves them."""

from collections.abc import Iterable

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.prompts.asking import call_for
from campaign.creatures.prompts.requests import trial_step
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.checks import skill_trial
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Summary, summary
from campaign.creatures.statuses.conditions import hindrance
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind
from campaign.table.forms import DiceForm, RowsField
from campaign.table.panels import panel
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError
from campaign.table.view import View, per_audience, section
from campaign.table.wording import bold, in_each_language, phrase
from campaign.world.camp.models import Camp
from campaign.world.journey.trek import Trek
from rules.travel import PACES, PASSIVE_BASE, PaceKey, passive_perception

PERCEPTION = _("Perception")
STEALTH = _("Stealth")
UNSEEN = _("To go unnoticed")


class SneakForm(DiceForm):
    creatures = access.who_field()
    # With none, whoever is neutral or of the other side, and in sight and standing.
    past = RowsField(access.visible, label=_("Past whom"), required=False)


def perception_of(creature: Creature, pace: PaceKey | None) -> int:
    """The pace is the party's, and so does nothing to anyone else."""
    skill = creature.skill_named(PERCEPTION)
    willpower = ability_part(rulebook().core, creature, "wil")
    own_pace = pace if pace and creature.in_party else "normal"
    added = skill.added(rulebook().core) if skill else 0
    return passive_perception(willpower.value, added, own_pace)


class Watcher(Summary):
    perception: int


@section("watchers", page_only=True)
def watchers_section(view: View) -> list[Watcher]:
    """The party in the GM's strip, each with their passive Perception."""
    return [_watcher(view, each) for each in access.party(view.seat) if view.seat.is_gm]


@per_audience
def _watcher(view: View, creature: Creature) -> Watcher:
    return {**summary(view, creature), "perception": perception_of(creature, Trek().pace_key)}


@action(SneakForm, by=GM)
def sneak(play: Play, *, creatures: Iterable[Creature], past: Iterable[Creature]) -> None:
    """Only the GM reads the results: nobody can tell that they have been noticed."""
    require("travel")
    book, trek = rulebook(), Trek()
    pace = None if trek.arrived or Camp.current().pitched else trek.pace_key
    in_sight = access.visible(play.seat).where(hidden=False, absent=False)
    others = (it for it in in_sight if all(it.is_neutral or it.opposes(by) for by in creatures))
    past = past or [each for each in others if each.hp]
    watchers = [each for each in past if each not in creatures]
    if not watchers:
        raise RefusalError(gettext("Choose who might notice."), field="past")
    if pace and not PACES[pace].allows_stealth and any(each.in_party for each in creatures):
        play.refuse_or_warn(gettext("By the rules, stealth needs a slow pace."))
    scores = [(each.name, perception_of(each, pace)) for each in watchers]
    keenest = max(score for _name, score in scores)
    play.tell(sneaking(who=[each.name for each in creatures], scores=scores), GM_ALONE)
    edge, reason = book.core.edge_for_difficulty(keenest - PASSIVE_BASE), in_each_language(UNSEEN)
    terms = {"difficulty": keenest, "edge": edge, "reason": reason, "topic": "travel"}
    for creature in creatures:
        play.refuse_or_warn(hindrance(creature, "action"))
        trial = skill_trial(creature, STEALTH, "agi", **terms)
        call_for(play, creature, "request", trial_step(creature, trial, "blind"))


@entry_kind("sneaking")
def sneaking(*, who: list[str], scores: list[tuple[str, int]]) -> Card:
    title = phrase(gettext("Trying to go unnoticed: %(who)s"), who=bold(", ".join(who)))
    listed = ", ".join(f"{name}\u00a0{score}" for name, score in scores)
    return Card(title, working=[f"{gettext('Passive Perception')} · {listed}"], topics=["travel"])


panel("stealth", "world/journey/stealth.html", slot="conditions", order=30, by=GM)
