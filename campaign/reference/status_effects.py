"""A status's effects, put into words from its data."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from campaign.characters.working import effect_words
from campaign.reference.pages import Table
from campaign.statuses.cards import ends_words
from campaign.statuses.lifetime import end_after
from campaign.table.cards import in_language
from rules.packs import Control, Crawl, Forbid, ModifyRolls, Status, StatusEffect, Tick


def effects_table(status: Status) -> Iterator[Table]:
    rows = [
        (_("Effect"), _effects(status.effects)),
        *((in_language(each.name), _effects(each.effects) or "–") for each in status.degrees),
        (_("Lasts"), ", ".join(ends_words(end_after(status.lasts)))),
        (_("To end it"), in_language(status.remedy)),
        (_("Medical kit"), _("It ends the status.") if status.cured_by_kit else ""),
    ]
    if told := [row for row in rows if row[1]]:
        yield Table((_("Status"), in_language(status.name)), told)


def _effects(effects: Iterable[StatusEffect]) -> str:
    return " ".join(filter(None, map(_effect, effects)))


def _effect(effect: StatusEffect) -> str:
    match effect:
        case ModifyRolls() if effect.value or effect.edge:
            change = effect_words(effect.model_dump()) + "."
            return _("%(source)s: %(edge)s") % {"source": _rolls(effect.when), "edge": change}
        case Forbid():
            return _forbidden(effect.what) + "."
        case Tick() if effect.amount:
            return _("Loses %d HP at the start of each turn.") % effect.amount
        case Crawl():
            return _("Moves at half speed.")
        case Control():
            return _("Its source acts for the creature.")
    return ""


def _rolls(tag: str) -> str:
    return {
        "roll": _("All rolls"),
        "attack": _("Attacks"),
        "against_source": _("Attacks on its source"),
        "attacked_melee": _("Melee attacks on the creature"),
        "attacked_ranged": _("Ranged attacks on the creature"),
        "sight": _("Sight"),
        "hearing": _("Hearing"),
        "smell": _("Smell"),
    }[tag]


def _forbidden(deed: str) -> str:
    return {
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
    }[deed]
