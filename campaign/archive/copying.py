"""A new campaign from a bookmark: the game as it was then, with no seats and no private talk."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign.archive.campaign_list import campaign_list
from campaign.archive.checking import CAMPAIGN, SEAT
from campaign.archive.contents import Rows, columns_of, exported_models, rows_of
from campaign.archive.importing import Archive, import_campaign
from campaign.archive.upgrades import current_schema
from campaign.archive.views import importing_alone
from campaign.people.accounts import owning
from campaign.people.accounts.models import Account
from campaign.people.accounts.repeats import once
from campaign.people.accounts.views import signed_in
from campaign.people.heroes.models import HeroOffer
from campaign.table.journal import TALK
from campaign.table.models import Campaign, Entry, Facts, Role, Seat
from campaign.table.past.applying import Marks, write_difference
from campaign.table.past.bookmarks import BookmarkForm, going_back, name_of
from campaign.table.past.models import Bookmark
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from campaign.table.snapshots import snapshot
from campaign.table.state import storage
from campaign.table.state.rows import current
from campaign.table.wording import in_language

ENTRIES_AT_ONCE = 200


@login_required
@require_POST
@once
def start_a_copy(request: HttpRequest, campaign_id: UUID, door: str) -> HttpResponse:
    account = signed_in(request)
    seats = Seat.objects.filter(campaign__deleted_at=None, role=Role.GM, account=account)
    seat = get_object_or_404(seats, campaign_id=campaign_id)
    asked = request.POST.copy()
    asked.pop("csrfmiddlewaretoken", None)
    try:
        owning.require_room_for_a_campaign(account)
        with importing_alone():
            with snapshot(), storage.at_table(seat) as gm:
                archive = _archive_at(BookmarkForm(asked, seat=gm).arguments()["bookmark"], gm)
            campaign = _imported(archive, account)
    except RefusalError as refusal:
        return refusal.mark(campaign_list(request, error=str(refusal)))
    return redirect("gm", campaign.pk)


def _archive_at(bookmark: Bookmark, gm: Seat) -> Archive:
    """It leaves the current state as the game was then."""
    play, state = Play(gm), current.state
    rewriting, marks, _readers = going_back(play, bookmark)
    write_difference(play, rewriting.outcome)
    campaign = Campaign.objects.get(pk=gm.campaign_id)
    rows: Rows = {}
    for label, model in exported_models().items():
        found = () if model is Entry else _stored(model, campaign)
        stored = {each.get("id"): each for each in found}
        for row, names in state.written.items():
            if row._meta.model is model:
                names = names & columns_of(model).keys()
                stored.setdefault(row.pk, {}).update({it: state.changed[row][it] for it in names})
        rows[label] = list(map(_as_written, stored.values()))
    left_out = _take_seats_away(rows, str(gm.pk))
    label = Bookmark._meta.label_lower
    rows[label] = [each for each in rows[label] if each["seq"] <= bookmark.seq]
    name = f"{campaign.name} · {in_language(name_of(bookmark))}"[:80]
    rows[CAMPAIGN][0] |= {"name": name, "demo_language": "", "locked": False, "marking": 0}
    journal = _journal(campaign, bookmark.seq, marks, str(gm.pk), left_out)
    return Archive(rows, journal, current_schema())


def _imported(archive: Archive, account: Account) -> Campaign:
    campaign = import_campaign(archive, account)
    entries = Entry.objects.filter(campaign=campaign)
    last = entries.order_by("seq").values_list("seq", flat=True).last() or 0
    Campaign.objects.filter(pk=campaign.pk).update(last_seq=last, entry_count=entries.count())
    Bookmark.objects.filter(campaign=campaign, seq__gt=last).update(seq=last)
    return campaign


def _stored(model: type[Model], campaign: Campaign) -> Any:
    return rows_of(model, campaign).values(*columns_of(model))


def _as_written(row: Facts) -> Facts:
    """As an export has it."""

    def written(value: Any) -> Any:
        if isinstance(value, datetime):
            return value.isoformat()
        return str(value) if isinstance(value, UUID) else value

    return {name: written(value) for name, value in row.items()}


def _seat_links(model: type[Model]) -> dict[str, bool]:
    """With whether each may be empty."""
    return {name: it.null for name, it in columns_of(model).items() if it.related_model is Seat}


def _take_seats_away(rows: Rows, gm_id: str) -> set[str]:
    """All but the GM's. Gives the ids of the rows that go with them, being a player's own."""
    gone = {each["id"] for each in rows[SEAT] if each["role"] == Role.GONE}
    rows[SEAT] = [each for each in rows[SEAT] if each["id"] == gm_id]
    left_out: set[str] = set()
    for label, model in exported_models().items():
        links = _seat_links(model)
        if model is HeroOffer:  # It goes on waiting.
            for row in rows[label]:
                row |= {"seat_id": gm_id, "declined": row["declined"] or row["seat_id"] in gone}
        elif all(links.values()):
            rows[label] = [row | dict.fromkeys(links) for row in rows[label]]
        else:
            left_out.update(row["id"] for row in rows[label])
            rows[label] = []
    return left_out


def _journal(
    campaign: Campaign, until: int, marks: Marks, gm_id: str, left_out: set[str]
) -> Iterator[Facts]:
    """What was addressed to a player is left to the GM."""
    after = 0
    stored = _stored(Entry, campaign).filter(seq__lte=until)
    private_steps: set[int] = set()
    while page := list(stored.filter(seq__gt=after)[:ENTRIES_AT_ONCE]):
        after = page[-1]["seq"]
        for entry in map(_as_written, page):
            kind = entry["facts"]["kind"] if entry["kind"] == "undo" else entry["kind"]
            is_private = kind in TALK and not entry["public"]
            if is_private and entry["seq"] == entry["step"]:
                private_steps.add(entry["step"])
            if is_private or entry["step"] in private_steps:
                continue
            entry["changes"] = [it for it in entry["changes"] if it["id"] not in left_out]
            for change in entry["changes"]:
                model = exported_models().get(change["model"])
                for name in _seat_links(model) if model else ():
                    change["fields"].pop(name, None)
            undone = marks.get(entry["seq"], (0, entry["undone"]))[1]
            own = {"author_id": gm_id, "readers": "", "revised": entry["seq"], "undone": undone}
            yield entry | own | {"news": None}
