"""The recap. It has what all may read and, for a player, the passages shown to them in private.

The GM's holds no secret, so that it can be passed on as it is.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import tzinfo
from itertools import pairwise
from typing import TypedDict

from django.db.models import Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from campaign.creatures.gear.moving import counted
from campaign.creatures.gear.panels import bag_section
from campaign.creatures.money.panels import purses_section
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Summary, party_section
from campaign.story.recap.beats import KINDS, Beat, Storyteller
from campaign.story.recap.escaping import markdown_line, markdown_quotation
from campaign.story.recap.reading import Reader, any_player, evenings_of, standing_entries
from campaign.table.hiding import without_hidden
from campaign.table.models import Seat
from campaign.table.numbering import HIGHEST_SEQ
from campaign.table.view import View
from campaign.world.journey.panels import journey_section
from campaign.world.time.panels import clock_section

ALL = "all"


@dataclass(frozen=True)
class Chapter:
    """An evening. Its `key` stays the same as others are added."""

    key: str
    label: str
    beats: list[Beat]


class Character(Summary):
    state: str


class Standing(TypedDict):
    where: str
    party: list[Character]
    bag: str


@dataclass(frozen=True)
class Recap:
    campaign: str
    choices: list[tuple[str, str]]  # The keys and labels of what else can be told.
    chosen: str
    chapters: list[Chapter]
    standing: Standing | None  # Only if the recap runs up to the present.


def recap_of(seat: Seat, wanted: str, zone: tzinfo) -> Recap:
    """Of the evening whose key is `wanted`, of `ALL`, or else of the last."""
    anyone = any_player(seat)
    evenings = {str(each.first): each for each in evenings_of(anyone)}
    labels = {
        key: _("Evening %(number)d · %(date)s")
        % {"number": number, "date": date_format(each.began.astimezone(zone), "DATE_FORMAT")}
        for number, (key, each) in enumerate(evenings.items(), start=1)
    }
    last = list(evenings)[-1:]
    keys = list(evenings) if wanted == ALL else [wanted] if wanted in evenings else last
    reader = Reader(anyone if seat.is_gm else seat)
    told = standing_entries(reader.seat).filter(Q(kind__in=KINDS, public=True) | Q(kind="shown"))
    # A private passage goes with the evening that was under way.
    firsts = [each.first for each in evenings.values()]
    spans = dict(zip(evenings, pairwise([0, *firsts[1:], HIGHEST_SEQ]), strict=False))
    party = _names_of_the_party(seat)
    chapters = []
    for key in keys:
        entries = told.filter(seq__gte=spans[key][0], seq__lt=spans[key][1])
        beats = Storyteller(reader, party).tell(entries.order_by("step", "seq").iterator())
        chapters.append(Chapter(key, labels[key], beats))
    return Recap(
        campaign=without_hidden(seat.campaign.name),
        choices=[(ALL, _("The whole story")), *reversed(labels.items())] if len(labels) > 1 else [],
        chosen=ALL if wanted == ALL else "".join(keys),
        chapters=chapters,
        standing=_standing(View(anyone)) if keys[-1:] == last else None,
    )


def _names_of_the_party(seat: Seat) -> set[str]:
    """With their former names, or an old fight would count them among the foes."""
    everyone = (*Creature.where(is_enemy=False), *Creature.archived_rows(is_enemy=False))
    names = {each.name for each in everyone}
    edits = seat.campaign.entries.filter(kind="edit", facts__fields__name__isnull=False)
    for facts in edits.order_by("-seq").values_list("facts", flat=True):
        before, after = facts["fields"]["name"] or ("", "")
        if not facts["row"] and after in names:
            names.add(before)
    return set(map(without_hidden, names))


def _standing(view: View) -> Standing:
    journey = journey_section(view)
    where = [clock_section(view)["date"]]
    if journey.get("legs"):
        where.append(f"{journey['covered']} / {journey['length']}")
    in_bag = [item for item in bag_section(view) if item["pile"] == "bag" and item["quantity"]]
    purses = purses_section(view)
    coins = [purses["party"]["words"]] if purses and purses["party"]["money"] else []
    return {
        "where": " · ".join(where),
        "party": [{**each, "state": _state(each)} for each in party_section(view)],
        "bag": ", ".join([*coins, *(counted(it["name"], it["quantity"]) for it in in_bag)]),
    }


def _state(character: Summary) -> str:
    words = [
        "" if character["hp"] else character["health_word"],
        _("Absent") if character["absent"] else "",
        *(each["name"] for each in character["statuses"]),
        *(each["name"] for each in character["chips"]),
    ]
    return ", ".join(filter(None, words))


def as_markdown(recap: Recap) -> str:
    return "\n\n".join(_paragraphs(recap)) + "\n"


def _paragraphs(recap: Recap) -> Iterator[str]:
    yield f"# {markdown_line(recap.campaign)}"
    for chapter in recap.chapters:
        yield f"## {chapter.label}"
        for beat in chapter.beats:
            title = markdown_line(beat.title)
            heading = f"### {title}" if beat.theme == "scene" else f"**{title}**"
            yield " · ".join(filter(None, (heading, markdown_line(beat.result))))
            if beat.quotation:
                yield markdown_quotation(beat.quotation)
            if beat.lines:
                yield "\n".join(f"- {markdown_line(line)}" for line in beat.lines)
    if standing := recap.standing:
        yield "## " + _("How the party stands")
        yield standing["where"]
        yield "\n".join(map(_character_line, standing["party"]))
        if standing["bag"]:
            yield "**" + _("The party’s bag") + "** · " + markdown_line(standing["bag"])


def _character_line(character: Character) -> str:
    health = f"{character['hp']} / {_('%d HP') % character['hp_max']}"
    parts = (f"**{markdown_line(character['name'])}**", health, markdown_line(character["state"]))
    return "- " + " · ".join(filter(None, parts))
