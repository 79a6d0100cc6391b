"""Correcting a result: it is taken back and played again, with other fields and the same dice."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.table.actions import ACTIONS, GM, Data, action, as_data
from campaign.table.cards import card_of
from campaign.table.forms import DiceForm, FacesField
from campaign.table.frames import whole_number
from campaign.table.models import Entry, Facts, Seat
from campaign.table.panels import fragment
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from campaign.table.reverting import time_has_passed
from campaign.table.state import history
from campaign.table.state.rows import row_of
from campaign.table.undo import EntryForm, standing_chain, take_back, with_its_answers
from campaign.table.view import View
from rules.dice import EnteredDice


class CorrectForm(EntryForm, DiceForm):
    """Any other field belongs to the action that is corrected."""

    dice = FacesField(label=_("Dice"), required=False)

    def arguments(self) -> dict[str, Any]:
        sent: Any = self.data
        self.data = Data({name: each for name, each in sent.lists() if name in self.fields})
        changed = {name: each for name, each in sent.lists() if name not in self.fields}
        return {**super().arguments(), "changed": changed}


@action(CorrectForm, by=GM, undoable=False)
def correct(
    play: Play, *, entry: int, anyway: bool, dice: list[int], changed: dict[str, list[str]]
) -> None:
    links = with_its_answers(entry, standing_chain(entry))
    headline = next(link for link in links if link.seq == link.step)
    again = ACTIONS.get(headline.replay.get("action", ""))
    if again is None:
        raise RefusalError(gettext("This entry cannot be corrected. Undo it instead."))
    if unknown := sorted(changed.keys() - set(again.form.correctable)):
        raise RefusalError(gettext("A correction cannot change “%s”.") % unknown[0][:60])
    # A march or a night played again at another hour would not be the same one.
    if headline.replay.get("dice_only") and time_has_passed(links):
        raise RefusalError(gettext("Time has passed since. Undo what followed, then correct it."))
    take_back(play, links, anyway=anyway, quietly=True)
    play.next_step()
    play.action, play.author, play.correcting = again.name, row_of(Seat, headline.author_id), True
    play.corrected = headline.replay
    _recall(play, headline, links, dice)
    data = as_data(headline.replay["fields"])
    for name, values in changed.items():
        data.setlist(name, [value for value in values if value])
    data = Data({name: values for name, values in data.lists() if values})
    arguments = again.form(data, seat=play.seat).arguments()
    del arguments["faces"]
    again.run(play, **arguments)
    play.offer_its_dice(data)
    if _took_other_dice(headline, play):
        cause = gettext("This was rolled with other dice than it would take now. Undo it instead.")
        raise RefusalError(cause)


def _recall(play: Play, headline: Entry, links: list[Entry], faces: list[int]) -> None:
    """Hand the replay every die thrown so far, and what was added to each answer's roll."""
    answers = [link for link in links if link != headline]
    play.dice.reuse(_with_faces(headline.dice, faces))
    play.dice.reuse(throw for link in answers for throw in link.dice)
    for link in (headline, *answers):
        play.dice.reuse(link.replay.get("spare", ()))
    play.former_answers = headline.replay.get("answers", {}) | {
        link.dice[0]["purpose"]: link.replay["fields"]
        for link in answers
        if link.dice and link.replay
    }


def _took_other_dice(headline: Entry, play: Play) -> bool:
    """After a change of core, the replay would be a fresh roll passed off as the same one."""
    # Two cores may throw dice of the same sides.
    cores = {it.facts.get("core") for it in (headline, *play.entries) if it.kind == headline.kind}
    return len(cores - {None}) > 1 or any(
        before["purpose"] == after["purpose"] and before["sides"] != after["sides"]
        for before, after in zip(headline.dice[:1], play.dice.throws, strict=False)
    )


def _faces(throws: list[Facts]) -> list[int]:
    return [face for throw in throws for face in throw["faces"]]


def _with_faces(throws: list[Facts], faces: list[int]) -> list[Facts]:
    """A throw whose faces the GM has changed counts as real dice."""
    if not faces:
        return throws
    if len(faces) != len(_faces(throws)):
        cause = gettext("Give as many faces as were thrown: %d.") % len(_faces(throws))
        raise RefusalError(cause, field="dice")
    entered, changed = EnteredDice(faces), []
    for throw in throws:
        new = entered.roll(len(throw["faces"]), throw["sides"], throw["purpose"])
        changed.append(throw | {"faces": new, "real": throw["real"] or new != throw["faces"]})
    return changed


@fragment("correction", "table/correction.html", by=GM)
def correction_form(view: View, request: HttpRequest) -> Facts:
    seq = whole_number(request.GET.get("entry", ""))
    entry = history.entry(seq or 0)
    if entry is None or entry.undone or entry.replay.get("action") not in ACTIONS:
        return {}
    form = ACTIONS[entry.replay["action"]].form(
        initial=entry.replay["fields"], seat=view.seat, auto_id="correct-%s"
    )
    form.dress(view.as_json())
    form.dress_for_correction(entry.replay)
    form.fields = {
        name: form.fields[name]
        for name in form.correctable
        if name in form.fields and not form.fields[name].widget.is_hidden
    }
    return {
        "seq": entry.seq,
        "title": card_of(entry.kind, entry.facts_for(gm=True)).title,
        "is_seen": entry.replay.get("dice_only")
        and bool(history.chain(entry.chain, step=entry.step, public=True)),
        "form": form,
        "lists": [
            name
            for name, field in form.fields.items()
            if isinstance(field.widget, forms.CheckboxSelectMultiple)
        ],
        "dice": " ".join(map(str, _faces(entry.dice))),
    }
