"""The rests that need no camp: an hour's, and a night's under a roof."""

from collections.abc import Iterable

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.resources.hit_dice import TIME_TO_CHOOSE, can_mend
from campaign.creatures.resources.refilling import ON_A_SHORT_REST, refill
from campaign.creatures.sheets import access
from campaign.creatures.sheets.dying import is_dying, takes_turns
from campaign.creatures.sheets.models import Creature
from campaign.creatures.timers.passage import Passage
from campaign.table.actions import GM, SEATED, action, run_within
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.clock import Clock
from campaign.table.forms import ActionForm, DiceForm, RowsField
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import RefusalError, already_done, stale
from campaign.table.time_words import date_words
from campaign.table.wording import bold, name_list, phrase
from campaign.world.camp.dawn import let_rest
from campaign.world.camp.models import Camp
from campaign.world.time.skipping import time_passed
from rules.durations import DAWN, HOUR, until

SHORT_REST = HOUR


class RestersForm(DiceForm):
    # With none, the whole party. Time passes for the others too.
    creatures = RowsField(access.party, label=_("Who"), required=False)


class WishForm(ActionForm):
    creature = access.own_character_field()


@action(WishForm, by=SEATED)
def ask_for_rest(play: Play, *, creature: Creature | None) -> None:
    """Only the GM lets time pass."""
    creature = access.acting_creature(play.seat, creature)
    if not play.change(creature, wants_rest=True):
        raise already_done()
    play.tell(REST_ASKED(who=creature.name), access.onlookers(creature))


@action(RestersForm, by=GM)
def short_rest(play: Play, *, creatures: Iterable[Creature]) -> None:
    resters = _resters(play, creatures)
    if _rest_for(play, SHORT_REST):
        resters = [each for each in resters if not each.dead]
        told = short_rest_taken(names=[each.name for each in resters], now=Clock.current().now)
        play.tell(told, EVERYONE, headline=True)
        for each in resters:
            refill(play, each, ON_A_SHORT_REST)
            play.change(each, rest_left=TIME_TO_CHOOSE if can_mend(each) else 0)


@action(RestersForm, by=GM)
def night_rest(play: Play, *, creatures: Iterable[Creature]) -> None:
    """Until dawn. In a camp, it is the camp's own rest."""
    resters = _resters(play, creatures)
    if rulebook().options.night and Camp.current().pitched:
        denied = [str(each.pk) for each in access.present(play.seat) if each not in resters]
        run_within(play, "dawn", with_rest=True, denied=denied)
    elif _rest_for(play, until(Clock.current().now, DAWN)):
        play.tell(night_spent(now=Clock.current().now), EVERYONE, headline=True)
        let_rest(play, resters)


def _resters(play: Play, chosen: Iterable[Creature]) -> list[Creature]:
    present = access.present(play.seat)
    for each in present:
        if takes_turns.ask(each):
            raise stale(gettext("Nobody rests during a fight. End it first."))
        if is_dying(each):
            raise stale(gettext("%s has death saves to roll first.") % each)
    resters = [each for each in chosen or present if each in present]
    if not resters:
        raise RefusalError(gettext("Nobody is there to rest."), field="creatures")
    return resters


def _rest_for(play: Play, seconds: int) -> bool:
    """Whether it went to its end. Only the story cuts it short, and it then does no good."""
    for each in access.party(play.seat):
        play.change(each, wants_rest=False)
    with Passage(play) as passage:
        is_whole = passage.run(seconds, halts=False)
    if not is_whole:
        told = time_passed(seconds=passage.seconds, now=Clock.current().now, who=[])
        play.tell(told, EVERYONE, headline=True)
        play.tell(REST_CUT_SHORT(), EVERYONE)
    return is_whole


@entry_kind("short_rest")
def short_rest_taken(*, names: list[str], now: int) -> Card:
    title = phrase(gettext("A short rest · %(date)s"), date=bold(date_words(now)))
    return Card(title, working=[name_list(names)], topics=["growth"])


@entry_kind("night_spent")
def night_spent(*, now: int) -> Card:
    title = phrase(gettext("A night’s rest · %(date)s"), date=bold(date_words(now)))
    return Card(title, topics=["growth"])


REST_ASKED = presents_sentence("rest_asked", _("%(who)s asks for a short rest"), "growth")
REST_CUT_SHORT = presents_sentence(
    "rest_cut_short", _("The rest is cut short, and must be taken again"), "growth"
)
