"""A hero's file: a pack with one hero, its coins, and the statuses and types that it names."""

import base64
import binascii
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.content import shelf
from campaign.content.files.decoding import text_of, tidied
from campaign.content.files.errors import UnreadableError, at
from campaign.content.rulebook import rulebook
from campaign.creatures.effects.summaries import known_effect
from campaign.creatures.gear.kinds import SAVE, STATUS
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.written import written_item
from campaign.creatures.money.coins import currency
from campaign.creatures.saved_rolls.models import OwnRoll
from campaign.creatures.sheets.abilities import sheet_values
from campaign.creatures.sheets.models import Creature, Portrait
from campaign.creatures.sheets.portraits import as_portrait
from campaign.creatures.sheets.totals import armour_class
from campaign.creatures.sheets.written import as_an_entry
from campaign.library.checking import check_entry, place_of
from campaign.library.importers.exporting import readable
from campaign.library.importers.json_files import JSON_START, read_json
from campaign.table.hiding import without_hidden
from campaign.table.models import Facts
from campaign.table.refusals import stale
from rules.packs import HEADER, Entry, HeroSpec
from rules.packs.references import references
from rules.table_text import versions

MAX_BYTES = 2**20
MOST_MISTAKES = 5
NAMED_KINDS = ("statuses", "damage_types", "items")


def file_of(creature: Creature) -> bytes:
    """The same for the GM as for its player, so it holds only what that player may read."""
    written = _as_its_player_knows_it(creature)
    try:
        hero = _checked("heroes", written, "")
    except UnreadableError as error:
        raise stale(f"{_('Change this on the sheet first:')} {error}") from error
    pack: Facts = {**HEADER, "name": hero.name, "heroes": [shelf.as_written(hero)]}
    for kind, key in dict.fromkeys((kind, key) for _path, kind, key in references(hero)):
        # How the GM's own work may be a secret, so they go by name alone.
        usual, name = shelf.built_in(kind).get(key), shelf.names_of(kind).get(key, key)
        named = shelf.as_written(usual) if usual else without_hidden({"key": key, "name": name})
        pack.setdefault(kind, []).append(named)
    if currency() and creature.money:
        pack["coins"] = without_hidden([shelf.as_written(each) for each in currency().coins])
    data = f"{readable(pack)}\n".encode()
    if len(data) > MAX_BYTES:
        raise stale(_too_large())
    return data


def _as_its_player_knows_it(creature: Creature) -> Facts:
    """Unhurt and rested. What never comes back, such as arrows, stays spent."""
    sheet: Facts = as_an_entry(creature) | {
        "key": "hero",
        "name": creature.name,
        "notes": creature.notes,
        "boss": False,
        "gear": [_known_item(it) for it in creature.gear if it.is_at_hand],
        "rolls": [row.data for row in OwnRoll.where(creature=creature)],
    }
    if rulebook().core.has_scores:
        sheet |= {"scores": sheet_values(creature), "modifiers": {}}
    if (total := armour_class(creature)) is not None:
        sheet["armour_class"] = max(0, total)
    for resource, written in zip(creature.resources, sheet.get("resources", ()), strict=True):
        if resource.refill == "never":
            written["left"] = resource.left
    sheet = without_hidden(sheet)
    for named in (
        sheet,
        *(it for kind in ("gear", "skills", "resources", "traits") for it in sheet.get(kind, ())),
    ):
        named["name"] = named["name"] or "?"  # All of it was hidden.
    sheet["key"] = shelf.key_for(sheet["name"])
    if creature.portrait and (portrait := Portrait.objects.filter(pk=creature.portrait).first()):
        sheet["portrait"] = base64.b64encode(portrait.webp).decode()
    return sheet


def _known_item(item: Item) -> Facts:
    """Its price is the GM's to know. So is the status that an object gives, unless it is usual."""
    secrets = {"price"}
    if not (item.is_power or _gives_its_usual_status(item)):
        secrets |= {*STATUS, *(() if known_effect(item, for_gm=False).has_save else SAVE)}
    return {name: value for name, value in written_item(item).items() if name not in secrets}


def _gives_its_usual_status(item: Item) -> bool:
    usual = (it for it in shelf.built_in("items").values() if it.status == item.status)
    return any(item.name in versions(each.name).values() for each in usual)


@dataclass(frozen=True)
class HeroFile:
    hero: Facts  # As in a pack, without its portrait.
    portrait: bytes
    coins: list[Facts]
    names: dict[str, Facts]  # Of what it refers to, by kind and then by key.


def read_hero(data: bytes) -> HeroFile:
    """Raises `UnreadableError`."""
    if len(data) > MAX_BYTES:
        raise UnreadableError(_too_large())
    document = _document(data)
    hero = _checked("heroes", document["heroes"][0], "heroes")
    assert isinstance(hero, HeroSpec)
    lists = {
        kind: {it.key: it for it in (_checked(kind, each, kind) for each in _list(document, kind))}
        for kind in (*NAMED_KINDS, "coins")
    }
    written = shelf.as_written(hero)
    written.pop("portrait", None)
    # An item that comes with the file is its own from now on.
    brought = [lists["items"][key] for key in hero.carries if key in lists["items"]]
    gear = (it.model_dump(mode="json", exclude={"key"}, exclude_defaults=True) for it in brought)
    written["gear"] = [*written.get("gear", ()), *gear]
    written["carries"] = [key for key in hero.carries if key not in lists["items"]]
    _checked("heroes", written, "heroes")
    return HeroFile(
        written,
        _portrait(hero.portrait),
        [shelf.as_written(each) for each in lists["coins"].values()],
        {kind: {key: it.name for key, it in lists[kind].items()} for kind in NAMED_KINDS[:2]},
    )


def _document(data: bytes) -> Facts:
    not_a_hero = _("This is not a hero’s file. Download one at the foot of a hero’s sheet.")
    try:
        text = tidied(text_of(data)[0])
    except UnreadableError as error:
        raise UnreadableError(not_a_hero) from error
    if not JSON_START.match(text) or '"heroes"' not in text:
        raise UnreadableError(not_a_hero)
    reading = read_json(text, "")
    if reading.mistakes:
        raise UnreadableError(*reading.mistakes[:MOST_MISTAKES])
    heroes = _list(reading.document, "heroes")
    if not heroes:
        raise UnreadableError(not_a_hero)
    if heroes[1:]:
        cause = _(
            "This pack has %d heroes. The GM can import it in the library, to offer them all."
        )
        raise UnreadableError(cause % len(heroes))
    return reading.document


def _list(document: Facts, kind: str) -> list[Any]:
    listed = document.get(kind, [])
    if not isinstance(listed, list):
        raise UnreadableError(at(kind, _("It must be a list.")))
    if len(listed) > shelf.MOST_OF_A_KIND[kind]:
        raise UnreadableError(at(kind, _("It is longer than %s.") % shelf.MOST_OF_A_KIND[kind]))
    return listed


def _checked(kind: str, written: object, place: str) -> Entry:
    entry, mistakes = check_entry(kind, written)
    if entry is None or mistakes:
        places = (
            (" › ".join(filter(None, (place, place_of(it.path, written)))), it) for it in mistakes
        )
        raise UnreadableError(*[at(where, it.cause) for where, it in places][:MOST_MISTAKES])
    return entry


def _portrait(text: str) -> bytes:
    try:
        return as_portrait(BytesIO(base64.b64decode(text))) if text else b""
    except (binascii.Error, ValueError) as error:
        raise UnreadableError(at(_("Portrait"), _("Send the picture as base64."))) from error
    except ValidationError as error:
        raise UnreadableError(at(_("Portrait"), error.messages[0])) from error


def _too_large() -> str:
    return _("A hero’s file has at most %d MB.") % (MAX_BYTES // 2**20)
