"""A correction: a move is played again where it stood, with other fields or other dice."""

from functools import partial
from typing import Any

from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from campaign.table import moves
from campaign.table.actions import ACTIONS, GM, Action, Data, action, as_data, fields_of
from campaign.table.cards import Card, card_of, entry_kind
from campaign.table.forms import FacesField, ListField
from campaign.table.journal import title_for_gm
from campaign.table.models import Entry, Facts, Seat
from campaign.table.moves import Fields, Line, Move, Recording
from campaign.table.past.applying import Choices, RewriteForm, Rewriting, new_rewrite
from campaign.table.past.owed_throws import settle_throws
from campaign.table.past.rewriting import Plan
from campaign.table.past.undo import announce, standing_entry
from campaign.table.play import GM_ALONE, Play, seating
from campaign.table.refusals import RefusalError
from campaign.table.state import history
from campaign.table.state.rows import row_of
from campaign.table.state.tracing import mark_of_row
from campaign.table.wording import phrase
from rules.dice import EnteredDice


class CorrectForm(RewriteForm):
    """Any other field belongs to the action that is corrected."""

    dice = FacesField(label=_("Dice"), required=False)

    def arguments(self) -> dict[str, Any]:
        self.data = Data({name: each for name, each in self.sent.lists() if name in self.fields})
        changed = {name: each for name, each in self.sent.lists() if name not in self.fields}
        return {**super().arguments(), "changed": changed}


class Correctable:
    """The part of a move that an entry offers to correct."""

    def __init__(self, entry: Entry) -> None:
        self.line = Line.of(moves.rewrites_after(entry.step).values())
        move, inner = next(self.line.moves(entry.step - 1), None), entry.replay.get("action", "")
        if move is None or move.place != entry.step or inner not in ACTIONS:
            raise RefusalError(gettext("This entry cannot be corrected. Undo it instead."))
        self._offered = fields_of(as_data(entry.replay["fields"]))
        self.part: int = entry.replay.get("part", 0)
        self.action: Action = ACTIONS[inner]
        self.move = move if move.can_be_played else _from_its_offer(move, entry)
        if self.move.recording["action"] not in ACTIONS:
            raise RefusalError(gettext("This entry cannot be corrected. Undo it instead."))

    @property
    def names(self) -> set[str]:
        form = self.action.form
        return form.base_fields.keys() - {*form.fixed, *CorrectForm.base_fields}

    @property
    def fields(self) -> Fields:
        """With what the action had worked out from them, such as who reads a roll."""
        recording = self.move.recording
        if self.part:
            return self._offered | recording.get("parts", {}).get(self._part_name, {})
        return recording["fields"] | self._offered

    @property
    def _part_name(self) -> str:
        return f"{self.part} {self.action.name}"

    @property
    def faces(self) -> list[int]:
        return [face for it in self.move.dice if self._is_its(it) for face in it["faces"]]

    def _is_its(self, throw: Facts) -> bool:
        return bool(throw.get("part", 0) == self.part)

    def with_changes(self, changed: dict[str, list[str]], faces: list[int]) -> Move:
        if unknown := sorted(changed.keys() - self.names):
            raise RefusalError(gettext("A correction cannot change “%s”.") % unknown[0][:60])
        fields = self.fields
        for name, values in changed.items():
            # A form also sends a hidden value, in case no box is ticked.
            is_list = isinstance(self.action.form.base_fields[name], ListField)
            fields[name] = [each for each in values if each] if is_list else values[-1:]
        recording = self.move.recording.copy()
        recording["corrected"], recording["language"] = True, get_language() or ""
        if self.part:
            recording["parts"] = recording.get("parts", {}) | {self._part_name: fields}
        else:
            recording["fields"] = fields
        return self.move._replace(recording=recording, dice=self._with_faces(faces))

    def _with_faces(self, faces: list[int]) -> list[Facts]:
        """A throw whose faces the GM has changed counts as real dice."""
        if not faces:
            return self.move.dice
        if len(faces) != len(self.faces):
            cause = gettext("Give as many faces as were thrown: %d.") % len(self.faces)
            raise RefusalError(cause, field="dice")
        entered, throws = EnteredDice(faces), []
        for throw in self.move.dice:
            old = throw["faces"]
            new = entered.roll(len(old), throw["sides"], "") if self._is_its(throw) else old
            throws.append(throw | {"faces": new, "real": throw["real"] or new != old})
        return throws


def _from_its_offer(move: Move, entry: Entry) -> Move:
    """The first release kept the fields of a roll, and nothing of who held which character."""
    if entry.replay.get("part") or not entry.replay["fields"]:
        raise RefusalError(gettext("This entry cannot be corrected. Undo it instead."))
    author = row_of(Seat, entry.author_id)
    recording = Recording(
        action=entry.replay["action"],
        fields=fields_of(as_data(entry.replay["fields"])),
        real_dice=any(throw["real"] for throw in move.dice),
        seating=seating.ask(),
        by="" if author.is_gm else mark_of_row(author),
    )
    return move._replace(recording=recording)


@action(CorrectForm, by=GM, rewrites=True)
def correct(
    play: Play, *, entry: int, dice: list[int], changed: dict[str, list[str]], choices: Choices
) -> None:
    target = _offering(standing_entry(entry))
    found, place = Correctable(target), target.step
    wanted = found.line | Line({place: found.with_changes(changed, dice).version})
    plan = Plan(found.line, wanted, {place}, corrected=place)
    rewriting = Rewriting(play, plan, new_rewrite("correct", [place]), choices)
    retelling = rewriting.write({}, (), title_for_gm(target))
    struck = [each for each in retelling.struck if each.step == place]
    rewriting.tell(retelling, partial(_announce, play, struck, target))
    settle_throws(entry)


def _offering(entry: Entry) -> Entry:
    """Any entry of an action names it, or the part that it follows."""
    step = (it for it in history.of_chains({entry.chain}) if it.step == entry.step)
    offers = [each for each in step if each.replay and not each.undone]
    return next((it for it in reversed(offers) if it.seq <= entry.seq), (*offers, entry)[0])


def _announce(play: Play, struck: list[Entry], target: Entry) -> None:
    if struck:
        announce(play, struck, corrected=True)
    else:
        play.tell(unseen_correction(kind=target.kind, facts=target.facts_for(gm=True)), GM_ALONE)


@entry_kind("corrected")
def unseen_correction(*, kind: str, facts: Facts) -> Card:
    """For one after which all that was told still holds."""
    return Card(phrase(gettext("Corrected: %(what)s"), what=card_of(kind, facts).title))
