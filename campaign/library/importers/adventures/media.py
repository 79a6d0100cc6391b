"""An import's pictures, maps and sounds: decoded with no lock held, then stored at once."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import UUID

from django.core.exceptions import ValidationError

from campaign.board.maps.adding import create_map
from campaign.board.maps.drafts import Draft, draft_of
from campaign.board.maps.limits import MAX_MAPS
from campaign.board.models import Map
from campaign.content.files.errors import at
from campaign.library.importers.adventures.bundle import Bundle
from campaign.library.importers.adventures.files import File
from campaign.library.importers.adventures.manifest import SharedMap
from campaign.story.adventures.models import Adventure, Attachment, file_digest
from campaign.story.adventures.pictures import (
    Decoded,
    decoded_picture,
    key_of,
    picture_by_key,
    store_pictures,
)
from campaign.story.sound.files import require_the_size_of_a_sound
from campaign.table.play import Play
from campaign.table.refusals import RefusalError

Kind = Attachment.Kind


@dataclass(frozen=True)
class Coming:
    """An attachment to be. It has what its kind needs."""

    kind: str
    path: str
    digest: str
    key: str = ""
    picture: Decoded | None = None
    draft: Draft | None = None
    content: bytes = b""
    number: int | None = None  # A map's place in the manifest.


@dataclass
class Media:
    campaign_id: UUID
    former: Adventure | None  # The version that this one updates, whose files are not read again.
    coming: list[Coming] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        held = Attachment.where(adventure=self.former) if self.former else ()
        self._held = {
            (it.kind, it.path, it.digest) for it in held if not (it.map and it.map.archived)
        }

    def decode(self, bundle: Bundle, as_maps: Collection[File]) -> None:
        for file in bundle.pictures:
            with self._or_left_out(file.path):
                self._picture(file)
        for file in bundle.sounds:
            with self._or_left_out(file.path):
                self._sound(file)
        backdrops = {bundle.plan_of(file): file for file in bundle.pictures}
        for file in [*bundle.plans, *as_maps][: MAX_MAPS + 1]:
            with self._or_left_out(file.path):
                self._map(file, backdrops.get(file))
        for number, shared in enumerate(bundle.manifest.maps):
            with self._or_left_out(shared.settings.name):
                self._shared_map(number, shared, bundle.shared.get(shared.picture))

    @contextmanager
    def _or_left_out(self, name: str) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            self.remarks.append(at(name, error.messages[0]))
        except RefusalError as refusal:
            self.remarks.append(at(name, str(refusal)))

    def _if_new(self, kind: str, path: str, data: bytes) -> str:
        digest = file_digest(data)
        return "" if (kind, path, digest) in self._held else digest

    def _picture(self, file: File) -> None:
        if not (digest := self._if_new(Kind.PICTURE, file.path, data := file.read())):
            return
        if self.former and picture_by_key(key := key_of(data)):  # From this campaign's own ZIP.
            self.coming.append(Coming(Kind.PICTURE, file.path, digest, key))
        else:
            picture = decoded_picture(file.open())
            self.coming.append(Coming(Kind.PICTURE, file.path, digest, picture.key, picture))

    def _sound(self, file: File) -> None:
        require_the_size_of_a_sound(len(data := file.read()))
        if digest := self._if_new(Kind.SOUND, file.path, data):
            self.coming.append(Coming(Kind.SOUND, file.path, digest, content=data))

    def _map(self, file: File, backdrop: File | None) -> None:
        if digest := self._if_new(Kind.MAP, file.path, data := file.read()):
            draft = draft_of(self.campaign_id, data, file.path.rpartition("/")[2])
            if backdrop and "picture_id" not in draft.map:
                draft.map["picture_id"], draft.remarks = self._stored(backdrop), []
            self.remarks += [at(file.path, remark) for remark in draft.remarks]
            self.coming.append(Coming(Kind.MAP, file.path, digest, draft=draft))

    def _shared_map(self, number: int, shared: SharedMap, picture: File | None) -> None:
        settings = shared.settings
        if self.former and Map.where(name=settings.name, width=settings.width):
            return
        doors = [door.model_dump() | {"is_open": door.window} for door in shared.doors]
        lamps = [lamp.model_dump() for lamp in shared.lamps]
        values = settings.model_dump() | {"picture_id": picture and self._stored(picture)}
        draft = Draft(values, shared.walls, doors, lamps)
        self.coming.append(Coming(Kind.MAP, shared.path, "", draft=draft, number=number))

    def _stored(self, picture: File) -> str:
        return str(draft_of(self.campaign_id, picture.read(), "").map["picture_id"])


def attach(play: Play, adventure: Adventure, coming: list[Coming]) -> dict[int, Map]:
    """Each replaces the one at its path. A map that it replaces stays on the board.

    Gives the manifest's new maps, by their places in it.
    """
    made = {}
    sounds = sum(len(each.content) for each in coming if each.kind == Kind.SOUND)
    store_pictures(play, [each.picture for each in coming if each.picture], other_bytes=sounds)
    held = {(each.kind, each.path): each for each in Attachment.where(adventure=adventure)}
    for each in coming:
        if former := held.get((each.kind, each.path)):
            if each.digest and each.digest == former.digest and not each.draft:
                continue
            play.change(former, archived=True)
        values = {
            name: getattr(each, name) for name in ("kind", "path", "digest", "key", "content")
        }
        drawn = create_map(play, each.draft) if each.draft else None
        play.create(Attachment, adventure=adventure, map=drawn, **values)
        if drawn and each.number is not None:
            made[each.number] = drawn
    return made
