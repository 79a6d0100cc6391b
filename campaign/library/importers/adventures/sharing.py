"""An adventure as one ZIP: its notes, and all that they name. Nothing of what was played."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import cache
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from PIL import Image

from campaign.board.maps.drafts import DECODING
from campaign.board.maps.tiling import TILE
from campaign.board.models import Door, Lamp, Map, MapPicture, Tile, Walls
from campaign.board.stage import reached_from
from campaign.content import shelf
from campaign.creatures.sheets.models import Creature, Portrait
from campaign.creatures.sheets.written import as_an_entry
from campaign.library.checking import check_entry
from campaign.library.importers.adventures.bundle import PICTURES
from campaign.library.importers.adventures.files import File, clean_path, unused_path
from campaign.library.importers.adventures.manifest import (
    MANIFEST,
    Manifest,
    MapSettings,
    SharedDoor,
    SharedLamp,
    SharedMap,
    SharedPerson,
    SharedPin,
)
from campaign.library.importers.adventures.map_ties import shared_links, shared_pins
from campaign.library.importers.exporting import files_of
from campaign.story.adventures.creatures import as_in_the_text
from campaign.story.adventures.models import Adventure, Attachment, NotePicture
from campaign.story.adventures.names import library_keys
from campaign.story.adventures.outline import notes_of, parts_of
from campaign.story.adventures.pictures import PICTURE_PREFIX, picture_by_key
from campaign.story.adventures.updating import path_of
from campaign.story.sound.files import name_of, sounds
from campaign.table.models import Facts
from rules.adventure import name_key
from rules.packs import HEADER, KINDS, Entry, RandomTable
from rules.packs.references import references
from rules.table_text import versions

FOLDER = "veillee"  # For what has no path of its own.
WORD = re.compile(r"[^\W_]+")
STORED_PICTURE = re.compile(rf"{PICTURE_PREFIX}(\w{{1,16}})")

Mentions = Callable[[str], bool]


def write_notes(adventure: Adventure, archive: ZipFile) -> list[str]:
    """Gives their paths, as an import will read them."""
    paths: list[str] = []
    taken: dict[str, int] = {}
    for note in notes_of(adventure):
        paths.append(unused_path(clean_path(path_of(note, adventure)) or "note.md", taken))
        archive.writestr(paths[-1], note.text.encode(errors="replace"), ZIP_DEFLATED)
    return paths


def write_adventure(adventure: Adventure, output: IO[bytes]) -> None:
    text = "\n".join(note.text for note in notes_of(adventure))
    mentions = _mentions_in(text)
    with ZipFile(output, "w", ZIP_STORED) as archive:
        notes = write_notes(adventure, archive)
        pins = shared_pins(adventure, notes)
        maps = _maps_of(adventure, mentions, pins)
        manifest = Manifest(
            title=adventure.title,
            level=adventure.level,
            notes=notes,
            pictures=dict(_write_pictures(adventure, text, archive)),
            maps=list(_write_maps(maps, pins, archive)),
            links=shared_links(list(maps)),
            cast=list(_write_cast(adventure, mentions, archive)),
        )
        own = Attachment.where(adventure=adventure, kind=Attachment.Kind.SOUND)
        named = (it for it in sounds().values() if mentions(name_of(it)))
        for sound in {clean_path(it.path): it for it in (*named, *own)}.values():
            content = Attachment.objects.get(pk=sound.pk).content
            archive.writestr(clean_path(sound.path), bytes(content))
        pack = _pack_of(adventure, mentions)
        for number, data in enumerate(files_of(pack) if pack.keys() & KINDS else (), start=1):
            archive.writestr(f"{FOLDER}/pack-{number}.json", data, ZIP_DEFLATED)
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1), ZIP_DEFLATED)


def _mentions_in(text: str) -> Mentions:
    """Whether the text has a name, whatever its case, accents and number."""
    key = cache(name_key)

    def keys(words: str) -> list[str]:
        return [each for word in WORD.findall(words) if (each := key(word))]

    words = keys(text)
    known, whole = set(words), f" {' '.join(words)} "

    def mentions(name: str) -> bool:
        own = keys(name)
        return bool(own) and known.issuperset(own) and f" {' '.join(own)} " in whole

    return mentions


def _write_pictures(adventure: Adventure, text: str, archive: ZipFile) -> Iterator[tuple[str, str]]:
    """Under their own path, so that the notes still show them. Gives the others' files."""
    keys = {PICTURE_PREFIX + key: key for key in STORED_PICTURE.findall(text)}
    attached = Attachment.where(adventure=adventure, kind=Attachment.Kind.PICTURE)
    keys |= {each.path: each.key for each in attached}
    for number, (target, key) in enumerate(keys.items(), start=1):
        if not (picture := picture_by_key(key)):
            continue
        is_a_path = clean_path(target) == target and File.of(target, b"").suffix in PICTURES
        path = target if is_a_path else f"{FOLDER}/picture-{number}.webp"
        archive.writestr(
            path, bytes(NotePicture.objects.defer("small_webp").get(pk=picture.pk).webp)
        )
        if not is_a_path:
            yield target, path


def _maps_of(adventure: Adventure, mentions: Mentions, pinned: Container[Map]) -> dict[Map, str]:
    """With their paths: its own, those that it names or has a pin on, and where they lead."""
    paths = {each.map: each.path for each in Attachment.where(adventure=adventure) if each.map}
    own = [each for each in Map.where() if each in paths or each in pinned or mentions(each.name)]
    return {each: paths.get(each, each.name) for each in reached_from(own)}


def _write_maps(
    maps: Mapping[Map, str], pins: Mapping[Map, list[SharedPin]], archive: ZipFile
) -> Iterator[SharedMap]:
    for number, (drawn, path) in enumerate(maps.items(), start=1):
        picture = f"{FOLDER}/map-{number}.jpg" if drawn.picture else ""
        if drawn.picture:
            archive.writestr(picture, _stitched(drawn.picture))
        yield SharedMap(
            settings=MapSettings.model_validate(drawn),
            path=path,
            picture=picture,
            walls=[segment for each in Walls.where(map=drawn) for segment in each.segments],
            doors=[SharedDoor.model_validate(each) for each in Door.where(map=drawn)],
            lamps=[SharedLamp.model_validate(each) for each in Lamp.where(map=drawn)],
            pins=pins.get(drawn, []),
        )


def _stitched(picture: MapPicture) -> bytes:
    output = BytesIO()
    with DECODING:
        whole = Image.new("RGB", (picture.width, picture.height))
        for tile in Tile.objects.filter(picture_id=picture.pk, level=0).iterator(chunk_size=20):
            whole.paste(Image.open(BytesIO(tile.webp)), (tile.column * TILE, tile.row * TILE))
        whole.save(output, "JPEG", quality=92)
    return output.getvalue()


def _write_cast(
    adventure: Adventure, mentions: Mentions, archive: ZipFile
) -> Iterator[SharedPerson]:
    """Never a hero, nor anyone whom a player holds, nor the mere foes that a fight has made."""
    parts = {str(part.pk) for part in parts_of(adventure)}
    for number, each in enumerate(Creature.where(), start=1):
        is_in_it = each.part in parts or mentions(each.real_name)
        if each.is_hero or each.holder or not (each.is_person and is_in_it):
            continue
        portrait = f"{FOLDER}/portrait-{number}.webp" if each.portrait else ""
        if portrait:
            archive.writestr(portrait, bytes(Portrait.objects.get(pk=each.portrait).webp))
        yield SharedPerson(
            name=each.real_name,
            **{name: getattr(each, name) for name in ("side", "alias", "known", "emblem")},
            secret=each.gm_notes,
            portrait=portrait,
            sheet={k: it for k, it in as_an_entry(each).items() if k not in ("name", "notes")},
        )


def _foes_made_by_hand(mentions: Mentions) -> Iterator[Entry]:
    """Those that the text names and the library lacks, as if the GM had kept them in it."""
    names, keys = {*library_keys("creatures")}, {*shelf.names_of("creatures")}
    for foe in (each for each in Creature.where(is_enemy=True) if not each.is_person):
        written = as_an_entry(foe)
        if name_key(name := written["name"]) not in names and mentions(name):
            entry, _mistakes = check_entry(
                "creatures", written | {"key": shelf.key_for(name, keys)}
            )
            if entry:
                names.add(name_key(name))
                keys.add(entry.key)
                yield entry


def _pack_of(adventure: Adventure, mentions: Mentions) -> Facts:
    """The GM's own entries that came with it or that it names, and those that these name.

    The kit's creatures that it names go too, for a GM who plays by another kit.
    """
    wanted = [
        (kind, key)
        for kind in KINDS
        for key, row in shelf.own_rows(kind).items()
        if key in adventure.library_keys.get(kind, ())
        or (kind != "abilities" and any(map(mentions, versions(row.name).values())))
    ]
    entries = {("creatures", each.key): each for each in _foes_made_by_hand(mentions)}
    for key, entry in shelf.built_in("creatures").items():
        if any(map(mentions, versions(entry.name).values())):
            entries["creatures", key] = shelf.entry_of("creatures", key)
    wanted += [named for each in entries.values() for named in _named_by(each)]
    while wanted:
        kind, key = named = wanted.pop()
        if named not in entries and key in shelf.own_rows(kind):
            entries[named] = entry = shelf.entry_of(kind, key)
            wanted += _named_by(entry)
    for key in as_in_the_text(adventure):
        entries.pop(("creatures", key), None)
    pack: Facts = {**HEADER, "name": adventure.title[:60]}
    for (kind, _key), entry in sorted(entries.items()):
        pack.setdefault(kind, []).append(shelf.as_written(entry))
    return pack


def _named_by(entry: Entry) -> Iterable[tuple[str, str]]:
    tables = shelf.tables_of().linked_from(entry.key) if isinstance(entry, RandomTable) else ()
    return [
        *(("tables", key) for key in tables),
        *((kind, key) for _, kind, key in references(entry)),
    ]
