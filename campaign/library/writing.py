"""The GM saves an entry of the library, or removes one."""

import hashlib
import json
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content import shelf
from campaign.content.models import OwnContent
from campaign.content.random_tables.checking import broken_links, circle_mistakes
from campaign.library.checking import Mistake, check_entry, place_of, unknown_references
from campaign.library.in_play import still_in_play
from campaign.library.kinds import HEADINGS
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.wording import in_language
from rules.packs import KINDS, Entry, RandomTable
from rules.packs.references import references

MOST_NAMED = 5
NOTHING = "none"


class KindForm(ActionForm):
    kind = forms.ChoiceField(label=_("Kind"), choices={k: HEADINGS[k].one for k in KINDS})


class SaveForm(KindForm):
    data = forms.CharField(label=_("Entry"))  # type: ignore[assignment]
    # The version that the edit started from, so that it cannot overwrite a later one unnoticed.
    was = forms.CharField(max_length=64, required=False)
    anyway = forms.BooleanField(required=False)


class RemoveForm(KindForm):
    key = forms.CharField(label=_("Entry"), max_length=60)


def version_of(entry: Entry | None) -> str:
    return hashlib.sha256(entry.model_dump_json().encode()).hexdigest()[:16] if entry else NOTHING


def checked(kind: str, written: Any) -> tuple[Entry | None, list[Mistake]]:
    """Against the format, then against the rest of the library."""
    entry, mistakes = check_entry(kind, written, typed=True)
    if entry:
        mistakes += unknown_references(entry, shelf.names_of)
    if isinstance(entry, RandomTable):
        mistakes += [Mistake(("rows",), why) for _key, why in circle_mistakes([entry])]
    return entry, mistakes


@action(SaveForm, by=GM)
def save_content(play: Play, *, kind: str, data: str, was: str, anyway: bool) -> None:
    try:
        written = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise RefusalError(gettext("The entry is not valid JSON."), field="data") from error
    entry, mistakes = checked(kind, written)
    if mistakes or entry is None:
        lines = (f"{place_of(each.path, written)} — {each.cause}" for each in mistakes)
        raise RefusalError("\n".join(lines), field="data")
    former = shelf.entry_of(kind, entry.key)
    if former and was not in ("", version_of(former)) and not anyway:
        cause = gettext("“%s” has changed since you opened it.")
        cause = gettext("“%s” is already in the library.") if was == NOTHING else cause
        raise stale(cause % in_language(former.name), retry=gettext("Replace it"))
    if kind == "tables" and former and former.name != entry.name:
        play.refuse_or_warn(broken_links(entry.key, entry.name))
    if entry != former:
        shelf.store(play, kind, [entry])
        play.tell(CONTENT_SAVED(name=entry.name), GM_ALONE)


@action(RemoveForm, by=GM)
def remove_content(play: Play, *, kind: str, key: str) -> None:
    """One that stood in for a built-in entry gives its place back."""
    rows = OwnContent.where(kind=kind, key=key)
    if not rows:
        raise stale(gettext("This is not among what you have written."))
    restores = key in shelf.built_in(kind)
    if not restores and (users := _users_of(kind, key)):
        names = ", ".join(users[:MOST_NAMED]) + ("…" if users[MOST_NAMED:] else "")
        raise stale(gettext("It is used by: %s. Change that first.") % names)
    play.refuse_or_warn("" if restores else still_in_play(kind, key))
    if kind == "tables":
        play.refuse_or_warn(broken_links(key, None))
    for row in rows:
        play.change(row, archived=True)
    play.tell((CONTENT_RESTORED if restores else CONTENT_REMOVED)(name=row.name), GM_ALONE)


def _users_of(kind: str, key: str) -> list[str]:
    return [
        in_language(entry.name)
        for each in KINDS
        for entry in (shelf.entries_of(each).values() if each != "tables" else ())
        if any(named == [kind, key] for _path, *named in references(entry))
    ]


CONTENT_SAVED = presents_sentence("content_saved", _("Saved in the library: %(name)s"))
CONTENT_REMOVED = presents_sentence("content_removed", _("Removed from the library: %(name)s"))
CONTENT_RESTORED = presents_sentence("content_restored", _("Back to its original: %(name)s"))
