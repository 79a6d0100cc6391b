"""What an adventure's files hold, sorted by kind. It needs no database, and decodes no picture."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO
from pathlib import Path

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.board.maps import limits as map_limits
from campaign.board.maps import uvtt
from campaign.content.files import archive_layout
from campaign.content.files.decoding import campaign_export, text_of, tidied
from campaign.content.files.errors import UnreadableError, at, listed
from campaign.library.importers.adventures.files import File, unpacked, unused_path
from campaign.library.importers.adventures.manifest import MANIFEST, Manifest, read_manifest
from campaign.library.importers.adventures.word import contents_of, read_word
from campaign.library.importers.files import read_file
from campaign.library.importers.findings import Reading
from campaign.story.adventures import limits
from campaign.story.adventures.rewriting import Note
from campaign.story.sound.files import MEDIA_TYPES
from campaign.table.pictures import opened_picture
from campaign.table.refusals import RefusalError
from campaign.table.searching import folded

TEXTS = {".md", ".markdown", ".txt", ".text", ".mdown", ""}
PICTURES = {".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".avif", ".heic"}
PACKS = {".json", ".csv", ".tsv"}
MAP_WORD = re.compile(r"(?<![a-z])(?:(?:battle)?maps?|cartes?|plans?)(?![a-z])")
MAX_PACK_MEGABYTES = 60


@dataclass
class Bundle:
    name: str  # Of its folder, its zip or its only note.
    manifest: Manifest = field(default_factory=Manifest)
    notes: list[Note] = field(default_factory=list)
    pictures: list[File] = field(default_factory=list)
    plans: list[File] = field(default_factory=list)  # Maps with walls.
    sounds: list[File] = field(default_factory=list)
    packs: dict[str, Reading] = field(default_factory=dict)  # By path.
    shared: dict[str, File] = field(default_factory=dict)  # The manifest's maps and portraits.
    remarks: list[str] = field(default_factory=list)
    characters: int = 0  # In its notes.

    def likely_maps(self) -> list[File]:
        """Pictures that their name or their folder calls a map."""
        named = (each for each in self.pictures if MAP_WORD.search(folded(each.path)))
        is_listed = bool(self.manifest.notes)
        return [] if is_listed else [it for it in named if not self.plan_of(it)]

    def plan_of(self, picture: File) -> File | None:
        """Some tools export a map's walls and its picture as two files of one name."""
        stem = picture.path.rpartition(".")[0]
        return next((it for it in self.plans if it.path.rpartition(".")[0] == stem), None)


def read_bundle(dropped: Iterable[File]) -> Bundle:
    """A file that cannot be read is left out with a remark. With no text left, it is refused."""
    files, name = unpacked(dropped)
    by_path = {file.path: file for file in files}
    if archive_layout.MANIFEST in by_path and any(path.startswith("rows/") for path in by_path):
        raise RefusalError(campaign_export())
    _require_sizes(files)
    bundle = Bundle(name)
    if manifest := by_path.pop(MANIFEST, None):
        _take_manifest(bundle, manifest, by_path)
    unread, paths = [], dict.fromkeys(by_path, 1)
    for file in by_path.values():
        try:
            if not _take(bundle, file, paths):
                unread.append(file.path)
        except UnreadableError as error:
            bundle.remarks.append(at(file.path, error.mistakes[0]))
    if unread:
        cause = _("Left out, as neither Markdown, text, Word (.docx), picture, map nor sound: %s.")
        bundle.remarks.append(cause % listed(unread))
    if not bundle.notes:
        cause = _("There is no text to import. Give Markdown, text or Word (.docx), or paste it.")
        raise RefusalError("\n".join([cause, *bundle.remarks[:5]]))
    _check_pictures(bundle)
    order = {path: place for place, path in enumerate(bundle.manifest.notes)}
    limits.require(len(bundle.plans), map_limits.MAX_MAPS, _("An adventure has at most %s maps."))
    bundle.notes.sort(key=lambda note: order.get(note.path, len(order)))
    bundle.name = bundle.name or Path(bundle.notes[0].path).stem
    return bundle


def pasted(text: str) -> Bundle:
    limits.require_characters(len(text))
    if not (text := tidied(text)).strip():
        raise RefusalError(_("Choose a file, or paste some text."))
    return Bundle("", notes=[Note("", text)])


def files_at(path: Path) -> Iterator[File]:
    """A file or a folder of this machine, for a command. Links out of a folder are not followed."""
    inside = sorted(path.rglob("*")) if path.is_dir() else [path]
    for each in inside:
        if each is path or (each.is_file() and not each.is_symlink()):
            name = each.relative_to(path.parent).as_posix() if each is not path else path.name
            yield File(name, each.stat().st_size, partial(_contents, each))


def _contents(path: Path) -> BytesIO:
    return BytesIO(path.read_bytes())


def _require_sizes(files: list[File]) -> None:
    """As announced, before any is unpacked."""
    size = sum(file.size for file in files if file.suffix != ".docx")
    for file in (each for each in files if each.suffix == ".docx"):
        size += sum(each.size for each in contents_of(file))
        limits.require_bytes(size)
    in_texts = sum(file.size for file in files if file.suffix in TEXTS)
    limits.require_characters(in_texts * limits.MAX_CHARACTERS // limits.MAX_TEXT_BYTES)
    in_packs = sum(file.size for file in files if file.suffix in PACKS) / limits.MEGABYTE
    limits.require(in_packs, MAX_PACK_MEGABYTES, _("An adventure’s packs take at most %s MB."))
    if sum(file.suffix in PICTURES for file in files) > limits.MAX_PICTURES:
        raise RefusalError(_("A campaign holds at most %d pictures.") % limits.MAX_PICTURES)


def _take_manifest(bundle: Bundle, file: File, by_path: dict[str, File]) -> None:
    try:
        bundle.manifest = manifest = read_manifest(file.read())
    except UnreadableError as error:
        raise RefusalError(str(error)) from error
    own = [*(each.picture for each in manifest.maps), *(each.portrait for each in manifest.cast)]
    bundle.shared = {path: by_path.pop(path) for path in own if path in by_path}
    renamed = {
        target: by_path[path] for target, path in manifest.pictures.items() if path in by_path
    }
    limits.require_bytes(sum(each.size for each in renamed.values()))
    bundle.pictures += [replace(each, path=target) for target, each in renamed.items()]
    for each in renamed.values():
        by_path.pop(each.path, None)


def _take(bundle: Bundle, file: File, paths: dict[str, int]) -> bool:
    """False for a kind of file that an adventure has no use for."""
    if file.suffix in PICTURES:
        bundle.pictures.append(file)
    elif file.suffix in MEDIA_TYPES:
        bundle.sounds.append(file)
    elif file.suffix in uvtt.SUFFIXES or (file.suffix == ".json" and uvtt.is_uvtt(file.read(), "")):
        if file.size > map_limits.MAX_FILE_SIZE:
            raise UnreadableError(map_limits.too_large())
        uvtt.read_uvtt(file.read())
        bundle.plans.append(file)
    elif file.suffix in PACKS:
        bundle.packs[file.path] = read_file(file.read(), file.path)
    elif file.suffix == ".docx":
        text, pictures = read_word(file)
        bundle.pictures += pictures
        _take_note(bundle, unused_path(file.path.rpartition(".")[0] + ".md", paths), text)
    elif file.suffix == ".zip":
        raise UnreadableError(_("This zip is inside another. Unzip it, and import what it holds."))
    elif file.suffix in TEXTS and not file.path.lower().endswith(".excalidraw.md"):
        _take_note(bundle, file.path, _text_of(file))
    else:
        return False
    return True


def _text_of(file: File) -> str:
    try:
        return text_of(file.read())[0]
    except UnreadableError as error:
        raise UnreadableError(_("This cannot be read as text. Save it again, in UTF-8.")) from error


def _take_note(bundle: Bundle, path: str, text: str) -> None:
    text = tidied(text)
    if text.strip():
        bundle.notes.append(Note(path, text))
        bundle.characters += len(text)
        limits.require_characters(bundle.characters)


def _check_pictures(bundle: Bundle) -> None:
    """By their headers alone."""
    pixels, readable = 0, set()
    for file in (*bundle.pictures, *bundle.shared.values()):
        try:
            with opened_picture(file.open(), map_limits.MAX_MEGAPIXELS) as it:
                pixels += it.width * it.height
            readable.add(file.path)
        except ValidationError as error:
            bundle.remarks.append(at(file.path, error.messages[0]))
        sentence = _("An adventure’s pictures have at most %s megapixels in all.")
        limits.require(pixels / 1e6, limits.MAX_MEGAPIXELS, sentence)
    bundle.pictures = [file for file in bundle.pictures if file.path in readable]
    bundle.shared = {path: file for path, file in bundle.shared.items() if path in readable}
