"""Bookmarks: made by the GM or by themselves, and gone back to as one action."""

from datetime import timedelta
from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.table import moves
from campaign.table.actions import GM, Data, action, action_played
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.clock import Clock
from campaign.table.forms import ActionForm, RowField
from campaign.table.models import Facts
from campaign.table.moves import Line
from campaign.table.panels import fragment, panel
from campaign.table.past.applying import Choices, Marks, Rewriting, new_rewrite
from campaign.table.past.models import Bookmark
from campaign.table.past.rewriting import Plan
from campaign.table.past.undo import places_in
from campaign.table.play import GM_ALONE, Audience, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.state import history, writing
from campaign.table.state.rows import current
from campaign.table.time_words import date_words
from campaign.table.view import View
from campaign.table.wording import bold, in_each_language, in_language, phrase

MOST_NAMED = 100
KEPT_OF_AN_OCCASION = 10
LONGEST_PAUSE = timedelta(hours=2)  # After it, the next action starts an evening.
EVENING = "evening"
# The words for each occasion. But for the evening, it is the kind of an entry that a feature adds.
OCCASIONS: dict[str, Any] = {EVENING: _("Start of the evening")}


class NewBookmarkForm(ActionForm):
    name = forms.CharField(label=_("Name"), max_length=60)


class BookmarkForm(ActionForm):
    bookmark = RowField(lambda _seat: Bookmark.where(), label=_("Bookmark"))


@action(NewBookmarkForm, by=GM, undoable=False)
def add_bookmark(play: Play, *, name: str) -> None:
    if len(Bookmark.where(occasion="")) >= MOST_NAMED:
        cause = gettext("A campaign has at most %d bookmarks. Delete one first.") % MOST_NAMED
        raise RefusalError(cause)
    _mark(name=name)
    play.tell(ADDED(name=name), GM_ALONE)


@action(BookmarkForm, by=GM, undoable=False)
def remove_bookmark(play: Play, *, bookmark: Bookmark) -> None:
    play.tell(REMOVED(name=name_of(bookmark)), GM_ALONE, quiet=True)
    writing.remove(bookmark)


def _mark(**values: str) -> None:
    """The moment before the action in progress."""
    state, clock = current.state, Clock.current()
    writing.add(Bookmark, seq=state.last_seq, story_time=state.records[clock]["now"], **values)


@action_played.listen()
def _mark_occasions(play: Play) -> None:
    state, first = current.state, next(iter(play.entries), None)
    if first is None:
        return
    occasions = [it.kind for it in play.entries if it.kind in OCCASIONS and not it.retold_by]
    previous = state.entries.get(state.last_seq)
    if previous and first.created_at - previous.created_at >= LONGEST_PAUSE:
        occasions.append(EVENING)
        writing.remove(*filter(_led_to_no_play, Bookmark.where(occasion=EVENING)[-1:]))
    for occasion in dict.fromkeys(occasions):
        _mark(occasion=occasion)
        writing.remove(*Bookmark.where(occasion=occasion)[:-KEPT_OF_AN_OCCASION])


def _led_to_no_play(bookmark: Bookmark) -> bool:
    """Messages and notes between two games must not push real evenings out of the list."""
    state = current.state
    since = (it for it in history.held() if bookmark.seq < it.seq <= state.last_seq)
    is_played = any(it.dice or any(map(moves.is_game, it.changes)) for it in since)
    return bookmark.seq >= state.floor and not is_played


def name_of(bookmark: Bookmark) -> str | dict[str, str]:
    return bookmark.name or in_each_language(OCCASIONS.get(bookmark.occasion, _("Bookmark")))


def going_back(play: Play, bookmark: Bookmark) -> tuple[Rewriting, Marks, Audience]:
    """With the entries to strike or restore, and those who read any that is struck."""
    moment = bookmark.seq
    since = moves.rewrites_after(moment)
    places = {place for each in since.values() for place in places_in(each) if place <= moment}
    rewrites = moves.rewrites_after(min(places)) if places else since
    now = Line.of(rewrites.values())
    then = Line.of(each for seq, each in rewrites.items() if seq <= moment)
    edited = {place for place in places if now.state_of(place) != then.state_of(place)}
    plan = Plan(now, then, edited, trusted_before=moment + 1, goes_back=True)
    rewriting = Rewriting(play, plan, new_rewrite("return", []), Choices(Data()))
    stayed = rewriting.outcome.stayed | {seq for seq, each in since.items() if each["stays"]}
    marks: Marks = {}
    for each in since.values():
        for was_undone, listed in ((False, each["struck"]), (True, each["shown"])):
            for step, seq in listed:
                # An entry that has changed twice is as it was.
                if seq <= moment and step not in stayed and marks.pop(seq, None) is None:
                    marks[seq] = step, was_undone
    is_public, readers = False, set[str]()
    for seq, step, public, addressed in history.standing_after(moment):
        if step not in stayed:
            marks[seq] = step, True
            is_public |= public
            readers.update(addressed.split())
    return rewriting, marks, Audience(is_public, "" if is_public else " ".join(sorted(readers)))


@action(BookmarkForm, by=GM, rewrites=True)
def return_to_bookmark(play: Play, *, bookmark: Bookmark) -> None:
    rewriting, marks, audience = going_back(play, bookmark)
    if not marks:
        raise stale(gettext("Nothing has been played since this bookmark."))
    retelling = rewriting.write(marks, (), "")
    told = partial(play.tell, returned(), audience, for_gm=returned(name=name_of(bookmark)))
    rewriting.tell(retelling, told)


@entry_kind("returned")
def returned(*, name: str | dict[str, str] = "") -> Card:
    """A bookmark's name is the GM's alone."""
    if not name:
        return Card(bold(gettext("The game goes back to an earlier moment")))
    return Card(phrase(gettext("Back to the bookmark: %(name)s"), name=bold(in_language(name))))


ADDED = presents_sentence("bookmark_added", _("New bookmark: %(name)s"))
REMOVED = presents_sentence("bookmark_removed", _("Bookmark deleted: %(name)s"))


@fragment("bookmarks", "table/bookmarks.html", by=GM)
def bookmark_list(view: View, request: HttpRequest) -> Facts:
    listed = [
        {
            "id": str(each.pk),
            "name": in_language(name_of(each)),
            "is_automatic": bool(each.occasion),
            "story_time": date_words(each.story_time),
            "made_at": each.created_at.isoformat(timespec="seconds"),
        }
        for each in reversed(Bookmark.where())
    ]
    return {"bookmarks": listed, "csrf": get_token(request)}


panel("bookmarks", "table/bookmarks_button.html", slot="header", order=21, by=GM)
