"""Whom a message or a sketch is for."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.people.seats.managing import players
from campaign.table.forms import ActionForm, AudienceField, RowField, audience_of
from campaign.table.models import Facts, Seat
from campaign.table.play import Play, gm_and
from campaign.table.wording import bold, person, phrase


class AddressedForm(ActionForm):
    gm_fields = ("to",)

    audience = AudienceField()
    to = RowField(players, label=_("Player"), required=False)


def deliver(play: Play, kind: str, content: Facts, *, audience: str, to: Seat | None) -> None:
    facts = {"who": access.speaker(play.seat), **content}
    if to:
        play.tell(kind, gm_and(to), {**facts, "to": access.speaker(to)})
    else:
        recipient = {"to": None} if audience != "all" and not play.seat.is_gm else {}
        play.tell(kind, audience_of(audience, play.seat), {**facts, **recipient})


def heading(facts: Facts, *, to_all: str, to_gm: str, to_player: str) -> SafeString:
    who = person(facts["who"])
    if "to" not in facts:
        return phrase(to_all, who=who)
    if facts["to"] is None:
        return phrase(to_gm, who=who)
    return phrase(to_player, who=who, to=bold(facts["to"]))
