"""A status's effects, put into words from its data."""

from collections.abc import Iterable

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.models import SENSES
from campaign.creatures.sheets.working import effect_words
from rules.packs import Control, Crawl, Forbid, ModifyRolls, StatusEffect, Tick

TAG_LABELS = {
    "roll": _("All rolls"),
    "attack": _("Attacks"),
    "against_source": _("Attacks on its source"),
    "attacked_melee": _("Melee attacks on the creature"),
    "attacked_ranged": _("Ranged attacks on the creature"),
    **SENSES,
}
DEED_LABELS = {
    "turn": _("Misses its turns"),
    "action": _("Cannot act"),
    "hostility": _("Cannot attack"),
    "errands": _("Cannot use or hand over items"),
    "betrayal": _("Cannot attack its source"),
    "movement": _("Cannot move"),
    "approach": _("Cannot move nearer to its source"),
    "speech": _("Cannot speak"),
    "concentration": _("Cannot concentrate"),
    "breathing": _("Cannot breathe"),
}


def effects_words(effects: Iterable[StatusEffect]) -> str:
    return " ".join(filter(None, map(_sentence, effects)))


def _sentence(effect: StatusEffect) -> str:
    match effect:
        case ModifyRolls() if effect.value or effect.edge:
            rolls, change = TAG_LABELS[effect.when], effect_words(effect.value, effect.edge)
            return gettext("%(source)s: %(edge)s") % {"source": rolls, "edge": change} + "."
        case Forbid():
            return f"{DEED_LABELS[effect.what]}."
        case Tick() if effect.amount:
            return gettext("Loses %d HP at the start of each turn.") % effect.amount
        case Crawl():
            return gettext("Moves at half speed.")
        case Control():
            return gettext("Its source acts for the creature.")
    return ""
