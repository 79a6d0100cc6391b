"""Checks that an archive's rows fit their models, and name only rows of the same campaign."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from django.apps import apps
from django.db.models import Model
from django.utils.translation import gettext as _
from pydantic import ConfigDict, TypeAdapter, ValidationError

from campaign.archive.board import MAP, board_rules, map_faults
from campaign.archive.contents import Rows, Test, columns_of, exported_models, is_id, rule_for
from campaign.archive.refusals import damaged
from campaign.content.files.archive_layout import rows_path
from campaign.content.models import OwnContent
from campaign.library.checking import check_entry
from campaign.people.seats.views import MAX_SEATS
from campaign.table.journal import News
from campaign.table.models import Campaign, Entry, Facts, GameRow, Role, Seat, json_safe
from campaign.table.moves import REWRITE, Recording, Rewrite
from campaign.table.numbering import HIGHEST_SEQ
from rules.packs import KINDS

CAMPAIGN, SEAT, ENTRY, CONTENT = (m._meta.label_lower for m in (Campaign, Seat, Entry, OwnContent))
THROW = {"purpose": str, "sides": int | str, "faces": list, "real": bool}
WHEN_USED = ConfigDict(defer_build=True)
NEWS: TypeAdapter[Any] = TypeAdapter(dict[str, News] | None, config=WHEN_USED)
RECORDINGS: TypeAdapter[Any] = TypeAdapter(Recording | None, config=WHEN_USED)
REWRITES: TypeAdapter[Any] = TypeAdapter(dict[str, Rewrite], config=WHEN_USED)

Fault = tuple[Any, ...]  # A cause, then its place within the row.


class Checker:
    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.ids = {
            label: {row["id"] for row in listed if is_id(row.get("id"))}
            for label, listed in rows.items()
        }
        self.rules: dict[str, dict[str, tuple[Test, str]]] = {
            label: {name: rule_for(field, self.ids) for name, field in columns_of(model).items()}
            for label, model in exported_models().items()
        }
        for label, rules in board_rules().items():
            self.rules[label] |= rules

    def check(self) -> None:
        """All but the journal. Fields that an older archive lacks are given their defaults."""
        for label in self.rows.keys() - exported_models().keys():
            raise damaged(_("This is no part of a campaign."), rows_path(label))
        for label, model in exported_models().items():
            for number, row in enumerate(self.rows.setdefault(label, []), start=1):
                _fill_in(model, row)
                _refuse_any(self._field_faults(label, row), label, number)
        self._check_the_whole()
        for label, faults_of in WHOLE_ROW_FAULTS.items():
            for number, row in enumerate(self.rows[label], start=1):
                _refuse_any(faults_of(row), label, number)

    def checked_journal(self, entries: Iterable[Facts]) -> Iterator[Facts]:
        """After `check`. What needs every entry is refused once the last one has been given."""
        [campaign] = self.rows[CAMPAIGN]
        count, last = campaign["entry_count"], campaign["last_seq"]
        cause = _("The journal must have %(count)d entries up to number %(last)d, each once.")
        not_whole = damaged(cause % {"count": count, "last": last}, rows_path(ENTRY))
        seqs: set[int] = set()
        awaited: dict[int, tuple[int, str]] = {}  # Seqs named by an earlier entry, and where.
        for number, entry in enumerate(entries, start=1):
            _fill_in(Entry, entry)
            _refuse_any(self._field_faults(ENTRY, entry), ENTRY, number)
            _refuse_any(self._entry_faults(entry), ENTRY, number)
            if entry["seq"] in seqs or entry["seq"] == 0 or number > count:
                raise not_whole
            seqs.add(entry["seq"])
            awaited.pop(entry["seq"], None)
            for name in ("step", "chain", "revised", "undoes", "retold_by"):
                if entry[name] is not None and entry[name] not in seqs:
                    awaited.setdefault(entry[name], (number, name))
            yield entry
        if len(seqs) != count or max(seqs, default=0) != last:
            raise not_whole
        for seq, place in awaited.items():
            raise damaged(_("The journal has no entry %d.") % seq, rows_path(ENTRY), *place)

    def _field_faults(self, label: str, row: Facts) -> Iterator[Fault]:
        rules = self.rules[label]
        for name in row.keys() - rules.keys():
            yield _("There is no such field."), name
        for name, (fits, cause) in rules.items():
            if name not in row:
                yield _("This is needed."), name
            elif not fits(row[name]):
                yield cause, name

    def _check_the_whole(self) -> None:
        if len(self.rows[CAMPAIGN]) != 1:
            raise damaged(_("It must have exactly one row."), rows_path(CAMPAIGN))
        roles = [seat["role"] for seat in self.rows[SEAT]]
        if roles.count(Role.GM) != 1 or roles.count(Role.PLAYER) > MAX_SEATS:
            cause = _("It must have one GM, and at most %d players.") % MAX_SEATS
            raise damaged(cause, rows_path(SEAT))
        seen: set[str] = set()
        for label, listed in self.rows.items():
            for number, row in enumerate(listed if self.ids.get(label) else (), start=1):
                if row["id"] in seen:
                    raise damaged(_("Another row has this id."), rows_path(label), number)
                seen.add(row["id"])
        if self.rows[CAMPAIGN][0]["last_seq"] > HIGHEST_SEQ:
            cause = _("It must be a whole number, within the usual range.")
            raise damaged(cause, rows_path(CAMPAIGN), 1, "last_seq")

    def _entry_faults(self, entry: Facts) -> Iterator[Fault]:
        if not self.ids[SEAT].issuperset(entry["readers"].split()):
            yield _("It names a row that is not in this campaign."), "readers"
        if not all(_has_shape(throw, THROW) for throw in entry["dice"]):
            yield _("It cannot be read."), "dice"
        if entry["replay"] and not _has_shape(entry["replay"], {"action": str, "fields": dict}):
            yield _("It cannot be read."), "replay"
        for number, change in enumerate(entry["changes"], start=1):
            for cause, *place in self._change_faults(change):
                yield cause, "changes", number, *place
        if not _fits(NEWS.validate_python, entry["news"]):
            yield _("It cannot be read."), "news"
        if entry["recording"]:
            yield from ((it[0], "recording") for it in self._recording_faults(entry["recording"]))

    def _recording_faults(self, text: str) -> Iterator[Fault]:
        if not _fits((REWRITES if text.startswith(REWRITE) else RECORDINGS).validate_json, text):
            yield (_("It cannot be read."),)
            return
        versions = json.loads(text)["rewrite"]["versions"] if text.startswith(REWRITE) else {}
        for place, version in versions.items():
            throws = version["dice"] if version else ()
            if not (place.isdecimal() and all(_has_shape(throw, THROW) for throw in throws)):
                yield (_("It cannot be read."),)
            for change in (*version["changes"], *version["made"]) if version else ():
                yield from self._change_faults(change)

    def _change_faults(self, change: Any) -> Iterator[Fault]:
        """An undo writes what a change says, so it is held to the same rules as a row."""
        if not _has_shape(change, {"model": str, "id": str, "fields": dict}):
            yield (_("It cannot be read."),)
            return
        label, model = change["model"], _model_named(change["model"])
        if model is None:
            return  # It has outlived its model, and an undo will say so.
        if not issubclass(model, GameRow) or label not in self.rules:
            yield _("This is no part of the game."), "model"
            return
        if change["id"] not in self.ids.get(label, ()):
            yield _("It names a row that is not in this campaign."), "id"
        for name, pair in change["fields"].items():
            if name == "id" or (name not in self.rules[label] and hasattr(model, name)):
                yield _("This is no part of the game."), name
            elif not isinstance(pair, list) or len(pair) != 2:
                yield _("It cannot be read."), name
            elif name in self.rules[label]:
                fits, cause = self.rules[label][name]
                yield from ((cause, name) for value in pair if not fits(value))
                for value in pair if label in WHOLE_ROW_FAULTS and name != "name" else ():
                    yield from WHOLE_ROW_FAULTS[label](self._by_id[change["id"]] | {name: value})

    @cached_property
    def _by_id(self) -> dict[str, Facts]:
        return {row["id"]: row for label in WHOLE_ROW_FAULTS for row in self.rows[label]}


def _refuse_any(faults: Iterator[Fault], label: str, number: int) -> None:
    for cause, *place in faults:
        raise damaged(cause, rows_path(label), number, *place)


def _fill_in(model: type[Model], row: Facts) -> None:
    columns = columns_of(model)
    for name in columns.keys() - row.keys():
        field = columns[name]
        # A blank text counts as a default, as it does for a migration.
        if not field.primary_key and (field.has_default() or field.null or field.blank):
            default = field.get_default()
            row[name] = "" if default == b"" else json_safe(default)


def _content_faults(row: Facts) -> Iterator[Fault]:
    if row["kind"] not in KINDS:
        yield _("It must be: %s.") % ", ".join(KINDS), "kind"
        return
    yield from _pack_faults(row["kind"], row["data"], "data")
    if row["data"]["key"] != row["key"]:
        yield _("It must be: %s.") % row["data"]["key"], "key"


def _pack_faults(kind: str, written: object, *place: object) -> Iterator[Fault]:
    """Of a value that is written as in a pack."""
    for mistake in check_entry(kind, written)[1]:
        yield mistake.cause, *place, *(s + 1 if isinstance(s, int) else s for s in mistake.path)


def _offer_faults(row: Facts) -> Iterator[Fault]:
    yield from _pack_faults("heroes", row["hero"], "hero")
    for number, coin in enumerate(row["coins"], start=1):
        yield from _pack_faults("coins", coin, "coins", number)


WHOLE_ROW_FAULTS: dict[str, Callable[[Facts], Iterator[Fault]]] = {
    CONTENT: _content_faults,
    MAP: map_faults,
    "campaign.herooffer": _offer_faults,
    "campaign.ownroll": lambda row: _pack_faults("rolls", row["data"], "data"),
}


def _fits(validate: Callable[..., object], value: object) -> bool:
    try:
        validate(value, strict=True)
    except ValidationError:
        return False
    return True


def _has_shape(value: object, shape: Facts) -> bool:
    return isinstance(value, dict) and all(
        isinstance(value.get(name), kind) for name, kind in shape.items()
    )


def _model_named(label: str) -> type[Model] | None:
    try:
        return apps.get_model(label)
    except LookupError:
        return None
    except ValueError:
        return Model
