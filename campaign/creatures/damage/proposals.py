"""The GM confirms, softens or waives a player character's death, loss of control or lost gear."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.damage import consequences
from campaign.creatures.damage.no_effect import tell_no_effect
from campaign.creatures.prompts.answering import ANSWERED, close
from campaign.creatures.prompts.asking import open_prompts
from campaign.creatures.prompts.models import PROPOSAL, Consequence, Prompt
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature, Item
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, RowField
from campaign.table.models import Seat
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError
from campaign.table.state.rows import Rows


def proposals(seat: Seat) -> Rows[Prompt]:
    return open_prompts(seat).where(kind=PROPOSAL)


class DecisionForm(ActionForm):
    prompt = RowField(proposals, label=_("Request"), gone=ANSWERED)
    decision = forms.ChoiceField(
        label=_("Answer"),
        choices={"confirm": _("Confirm"), "soften": _("Soften"), "waive": _("Spare")},
    )
    piece = RowField(access.owned(Item), label=_("Item"), required=False)


@action(DecisionForm, by=GM)
def decide(play: Play, *, prompt: Prompt, decision: str, piece: Item | None) -> None:
    creature, consequence = prompt.creature, prompt.step
    if piece and piece not in consequences.pieces_at_stake(creature, consequence):
        raise RefusalError(gettext("%s is not wearing this.") % creature, field="piece")
    close(play, prompt)
    if decision == "waive":
        audience = GM_ALONE if consequence.get("secret") else access.onlookers(creature)
        play.tell(SPARED(who=creature.name), audience)
    elif decision == "confirm":
        consequences.apply(play, creature, consequence, piece)
    else:
        _soften(play, creature, consequence, piece)


def _soften(play: Play, creature: Creature, consequence: Consequence, piece: Item | None) -> None:
    if consequence["effect"] == "dead":
        consequences.bring_down(play, creature)
    elif consequence["effect"] == "status":
        consequences.apply(play, creature, consequence | {"turns": 1, "until": ""})
    else:
        piece = piece or consequences.pieces_at_stake(creature, consequence)[0]
        if piece.bonus > 0 or piece.is_weapon:
            play.change(piece, bonus=piece.bonus - 1)
            play.tell(GEAR_DAMAGED(who=creature.name, what=piece.name), access.onlookers(creature))
        else:
            tell_no_effect(play, "no_bonus", creature)


SPARED = presents_sentence("spared", _("%(who)s is spared"), "health")
GEAR_DAMAGED = presents_sentence(
    "gear_damaged", _("%(who)s has a piece of gear damaged (−1): %(what)s"), "gear"
)
