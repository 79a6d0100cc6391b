"""Pins, stairs and doors in an adventure's ZIP, where no row has an id to be named by."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from campaign.board.links import require_room_for_links
from campaign.board.models import Link, Map, Pin
from campaign.board.stage import usable_links
from campaign.library.importers.adventures.manifest import Manifest, SharedLink, SharedPin
from campaign.story.adventures.models import Adventure, Part
from campaign.story.adventures.outline import notes_of, parts_of
from campaign.story.playing.pins import create_pin, pinned_passage
from campaign.table.play import Play


def _by_title(adventure: Adventure) -> dict[str, list[Part]]:
    titled = defaultdict(list)
    for part in parts_of(adventure):
        titled[part.title].append(part)
    return dict(titled)


def shared_pins(adventure: Adventure, paths: Sequence[str]) -> dict[Map, list[SharedPin]]:
    """`paths` are those of its notes in the ZIP."""
    notes = {note.path: path for note, path in zip(notes_of(adventure), paths, strict=True)}
    titled, pins = _by_title(adventure), defaultdict(list)
    for pin in Pin.where():
        part, _block = pinned_passage(pin) or (None, "")
        if part and part.adventure is adventure:
            earlier = [each for each in titled[part.title] if each.file == part.file].index(part)
            where = {"note": notes[part.file], "title": part.title, "earlier": earlier}
            pins[pin.map].append(SharedPin.model_validate({"x": pin.x, "y": pin.y} | where))
    return dict(pins)


def shared_links(maps: Sequence[Map]) -> list[SharedLink]:
    fields = SharedLink.model_fields.keys() - {"maps"}
    return [
        SharedLink(
            maps=(maps.index(link.map), maps.index(link.far_map)),
            **{name: getattr(link, name) for name in fields},
        )
        for link in usable_links()
        if link.map in maps
    ]


def tie_maps(play: Play, adventure: Adventure, manifest: Manifest, made: Mapping[int, Map]) -> None:
    """A map that an earlier import brought keeps what it has, and gets only what is new to it."""
    maps = [
        made.get(number) or Map.where(name=it.settings.name, width=it.settings.width).first()
        for number, it in enumerate(manifest.maps)
    ]
    titled = _by_title(adventure)
    for map_, shared in zip(maps, manifest.maps, strict=True):
        if map_:
            _add_pins(play, map_, shared.pins, titled)
    joined = {(link.map, link.far_map) for link in usable_links()}
    for link in manifest.links:
        near, far = (maps[number] for number in link.maps)
        if near and far and (near, far) not in joined:
            play.create(Link, map=near, far_map=far, **link.model_dump(exclude={"maps"}))
    require_room_for_links(0)


def _add_pins(
    play: Play, map_: Map, pins: Sequence[SharedPin], titled: Mapping[str, list[Part]]
) -> None:
    pinned = {passage[0] for each in Pin.where(map=map_) if (passage := pinned_passage(each))}
    lost = []
    for pin in pins:
        namesakes = titled.get(pin.title, [])
        likely = [each for each in namesakes if each.file == pin.note] or namesakes
        if not likely:
            lost.append(pin.title[:60] or pin.note[:60])
        elif (part := likely[min(pin.earlier, len(likely) - 1)]) not in pinned:
            create_pin(play, map_, part, (pin.x, pin.y))
    if lost:
        cause = _("%(map)s: pins are left out, since the text has no such heading: %(titles)s.")
        play.warnings.append(cause % {"map": map_.name, "titles": ", ".join(lost[:5])})
