"""The one path for every change: a registry of actions, and the transaction that runs one."""

import hashlib
import json
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from http import HTTPStatus
from typing import Any, TypeVar
from uuid import UUID

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from campaign.table import journal
from campaign.table.events import event
from campaign.table.forms import ActionForm
from campaign.table.hiding import as_read_by
from campaign.table.models import Facts, Receipt, Role, Seat
from campaign.table.moves import Fields
from campaign.table.play import Play
from campaign.table.refusals import RefusalError, refusal_of, stale
from campaign.table.registry import enrol
from campaign.table.state import queries, storage, writing
from campaign.table.state.rows import row_of
from campaign.table.state.saving import OvertakenError
from rules.dice import DiceSource, EnteredDice
from rules.messages import RuleError

GM = frozenset({Role.GM})
PLAYERS = frozenset({Role.PLAYER})
SEATED = GM | PLAYERS
SCREEN = frozenset({Role.SCREEN})
MAX_KEY_LENGTH = 200
LONGEST_FIELDS = 20_000  # Characters. An action with more is not kept to be played again.
TRIES_OF_A_LONG_ACTION = 3

Function = TypeVar("Function", bound=Callable[..., None])
Data = MultiValueDict[str, str]
Files = MultiValueDict[str, Any]


@dataclass(frozen=True)
class Action:
    name: str
    form: type[ActionForm]
    roles: Collection[str]
    undoable: bool
    anonymous: bool
    rewrites: bool
    run: Callable[..., None]

    @cached_property
    def is_upload(self) -> bool:
        return self.form.prepare is not ActionForm.prepare

    @cached_property
    def has_fields(self) -> bool:
        """Any that a correction can change."""
        return bool(self.form.base_fields.keys() - {"faces", *self.form.fixed})


ACTIONS: dict[str, Action] = {}


@event
def action_played(play: Play) -> None:
    """It is about to be stored. No replay comes here."""


def action(
    form: type[ActionForm],
    *,
    by: Collection[str],
    undoable: bool = True,
    anonymous: bool = False,
    rewrites: bool = False,
) -> Callable[[Function], Function]:
    """Register a function under its own name. Actions on seats and tokens are not undoable.

    An anonymous action runs from the GM's seat, so that nothing can record who sent it.
    One that `rewrites` the past is never played again itself, and may take seconds.
    """

    def register(function: Function) -> Function:
        name = function.__name__
        enrol(ACTIONS, name, Action(name, form, by, undoable, anonymous, rewrites, function))
        return function

    return register


def actions_of(seat: Seat) -> list[Action]:
    return [each for each in ACTIONS.values() if seat.role in each.roles]


def perform(seat: Seat, name: str, data: Data, files: Files | None = None, key: str = "") -> Facts:
    """Run an action, once per key, and return its answer. A refusal changes nothing."""
    chosen = _allowed_action(seat, name)
    if len(key) > MAX_KEY_LENGTH:
        raise RefusalError(_("An idempotency key has at most %d characters.") % MAX_KEY_LENGTH)
    request_digest = _request_digest(name, data, files or Files())
    request = partial(_perform, chosen, data, files, key, request_digest)
    campaign_id = seat.campaign_id
    version = storage.version_being_read(campaign_id)
    with nullcontext() if version else storage.reading(campaign_id):
        seat = storage.held_seat(seat)
        # Preparing an upload may itself write to the campaign.
        version = None if chosen.is_upload else storage.version_being_read(campaign_id)
        for _try in range(TRIES_OF_A_LONG_ACTION if chosen.rewrites else 1):
            with suppress(OvertakenError):  # By another process, or by a write outside any action.
                return request(seat, storage.drafting(campaign_id, version))
            version = None
        if chosen.rewrites:  # With the database locked, every table would wait for it.
            raise stale(_("The table has changed meanwhile. Try again."))
        return request(seat, storage.editing(campaign_id))


def _perform(
    chosen: Action,
    data: Data,
    files: Files | None,
    key: str,
    request_digest: str,
    seat: Seat,
    writable: AbstractContextManager[object],
) -> Facts:
    for _field, uploads in (files or Files()).lists():
        for upload in uploads:
            upload.seek(0)  # The digest has read it, and so may a first try.
    form = chosen.form(data, files, seat=seat)
    form.prepare()
    with writable:
        _allowed_action(seat, chosen.name)  # The seat may have been removed while it waited.
        if chosen.anonymous:
            seat, key = Seat.where(role=Role.GM)[0], _unsigned(key, seat)
        if key and queries.has_receipt(seat.pk, key):
            receipt = Receipt.objects.get(seat_id=seat.pk, key=key)
            if receipt.request_digest != request_digest:
                raise stale(_("This idempotency key was already used for another request."))
            return dict(receipt.answer)
        play = _play(chosen, seat, form)
        action_played(play)
        answer = _answer(chosen, play)
        if key:
            kept = {
                "request_digest": request_digest,
                "answer": answer,
                "created_at": timezone.now(),
            }
            writing.store(Receipt(seat_id=seat.pk, key=key, **kept))
    return answer


def run(seat_id: UUID, name: str, data: Data, *, dice: DiceSource) -> Play:
    """Run an action on the current state alone, which a refusal leaves half changed."""
    seat = row_of(Seat, seat_id)
    chosen = _allowed_action(seat, name)
    form = chosen.form(data, Files(), seat=seat)
    form.prepare()
    return _play(chosen, Seat.where(role=Role.GM)[0] if chosen.anonymous else seat, form, dice)


def run_within(play: Play, name: str, /, **fields: Any) -> None:
    """Play another action, from the API's fields, as a part of the one in progress.

    One undo takes back the whole, and each part can be corrected apart.
    """
    chosen = ACTIONS[name]
    with play.part(name, fields_of(as_data(fields)), has_fields=chosen.has_fields) as sent:
        arguments = chosen.form(as_data(sent), seat=play.scope).arguments()
        arguments.pop("faces", None)
        chosen.run(play, **arguments)


def run_apart(play: Play, name: str, /, **fields: Any) -> None:
    """Like `run_within`, as a move of its own. The action that calls it changes nothing itself."""
    play.end_move()
    play_move(play, ACTIONS[name], ACTIONS[name].form(as_data(fields), seat=play.seat))
    play.end_move()


def play_move(play: Play, chosen: Action, form: ActionForm) -> None:
    sent: Any = form.data
    if chosen.is_upload:
        play.recording["upload"] = True
    elif chosen.undoable and not chosen.rewrites:
        fields = fields_of(sent)
        if len(str(fields)) <= LONGEST_FIELDS:
            play.begin_move(chosen.name, fields, has_fields=chosen.has_fields)
    arguments = form.arguments()
    faces = arguments.pop("faces", None)
    if faces is not None and "faces" in sent:
        play.dice.entered, play.dice.are_real = EnteredDice(faces), True
    if play.dice.are_real:
        play.recording["real_dice"] = True
    chosen.run(play, **arguments)


def fields_of(data: Data) -> Fields:
    lists = (each for each in data.lists() if each[0] != "faces")
    return {name: values[0] if len(values) == 1 else values for name, values in lists}


def as_data(fields: dict[str, Any]) -> Data:
    """JSON values, or rows, as a form would have posted them."""
    return Data(
        {
            name: [_as_text(name, item) for item in (value if isinstance(value, list) else [value])]
            for name, value in fields.items()
            if value is not None
        }
    )


def _as_text(name: str, value: object) -> str:
    if isinstance(value, dict | list) or value is None:
        raise RefusalError(_("The field “%s” takes text, a number or true or false.") % name[:60])
    return str(value).lower() if isinstance(value, bool) else str(getattr(value, "pk", value))


def _allowed_action(seat: Seat, name: str) -> Action:
    if name not in ACTIONS:
        raise RefusalError(_("There is no action named “%s”.") % name[:60], HTTPStatus.NOT_FOUND)
    if seat.role not in ACTIONS[name].roles:
        raise RefusalError(_("You may not do this."), HTTPStatus.FORBIDDEN)
    return ACTIONS[name]


def _unsigned(key: str, seat: Seat) -> str:
    """Still one seat's own key, but only someone who has the key can tell whose."""
    return key and salted_hmac(str(seat.pk), key, algorithm="sha256").hexdigest()


def _play(chosen: Action, seat: Seat, form: ActionForm, dice: DiceSource | None = None) -> Play:
    play = Play(seat, undoable=chosen.undoable, dice=dice)
    try:
        play_move(play, chosen, form)
        play.finish()
    except RuleError as error:
        raise refusal_of(error, as_read_by(seat, play.dice.asking)) from error
    except RefusalError as refusal:
        refusal.answer = as_read_by(seat, refusal.answer)
        raise
    return play


def _answer(chosen: Action, play: Play) -> Facts:
    seat = play.seat
    if chosen.anonymous:
        # The answer is stored: its language, or a private entry's seq, would point at the sender.
        return {"seq": journal.latest_public_seq(), "entries": [], "warnings": []}
    seen = [entry for entry in play.entries if journal.is_told_to(seat, entry)]
    return {
        "seq": seen[-1].seq if seen else journal.latest_seq(seat),
        "entries": [journal.as_json(entry, seat) for entry in seen],
        "warnings": as_read_by(seat, play.warnings),
    }


def _request_digest(name: str, data: Data, files: Files) -> str:
    digest = hashlib.sha256(json.dumps([name, sorted(data.lists())]).encode())
    for _field, uploads in sorted(files.lists()):
        for upload in uploads:
            for chunk in upload.chunks():
                digest.update(chunk)
    return digest.hexdigest()
