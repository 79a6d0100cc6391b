"""An effect that finds nothing to act on tells the GM why, whoever set it off."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.models import Creature
from campaign.table.cards import Card, entry_kind
from campaign.table.play import GM_ALONE, Play
from campaign.table.wording import bold, phrase, plain

REASONS = {
    "dead": _("Already dead."),
    "out": _("Already out of the fight."),
    "no_armour": _("No armour or shield to destroy."),
    "item_gone": _("The item is no longer there."),
    "no_gear": _("No weapon, armour or shield to damage."),
    "no_bonus": _("That piece has no bonus left to lose."),
    "no_supplies": _("No food or water was there to lose."),
    "infected": _("Already carries this disease."),
    "disease_off": _("Disease is switched off at this table."),
    "disease_gone": _("That disease is not in the library any more."),
    "nobody": _("Nobody is there to suffer it."),
    "statuses_off": _("Statuses are switched off at this table."),
    "status_gone": _("That status is not in the library any more."),
    "spell_ended": _("The spell is no longer held."),
}


def tell_no_effect(play: Play, reason: str, creature: Creature | None = None) -> None:
    """`reason` is a key of REASONS. A GM who acted also gets it as a warning."""
    who = creature.name if creature else ""
    play.tell(no_effect(who=who, reason=reason), GM_ALONE)
    if play.seat.is_gm:
        title = plain(no_effect.card(who=who, reason=reason).title)
        play.warnings.append(f"{title}. {REASONS[reason]}")


@entry_kind("no_effect")
def no_effect(*, who: str, reason: str) -> Card:
    sentence = gettext("No effect on %(who)s") if who else gettext("No effect")
    return Card(phrase(sentence, who=bold(who)), working=[str(REASONS[reason])])
