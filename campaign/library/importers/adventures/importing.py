"""The GM imports an adventure, or a new version of one."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import zip_longest
from statistics import median
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from campaign.board.maps.uploads import UPLOAD_KEY, Upload
from campaign.library.importers.adventures import peopling
from campaign.library.importers.adventures.bundle import Bundle, pasted, read_bundle
from campaign.library.importers.adventures.files import File, files_in, listing_in
from campaign.library.importers.adventures.map_ties import tie_maps
from campaign.library.importers.adventures.media import Coming, Media, attach
from campaign.library.kits.proposing import kit_answers, take_answer
from campaign.story.adventures import limits
from campaign.story.adventures.aligning import Passage
from campaign.story.adventures.arranging import TitleField
from campaign.story.adventures.blocks import digest
from campaign.story.adventures.editing import conflict_warning, new_adventure
from campaign.story.adventures.fields import adventure_field
from campaign.story.adventures.models import LONGEST_TITLE, Adventure, Attachment
from campaign.story.adventures.outline import outline
from campaign.story.adventures.rewriting import (
    Rewrite,
    apply_rewrite,
    passages_of,
    plan_rewrite,
    require_room,
)
from campaign.story.adventures.updating import Update, as_it_stands, plan_update
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind
from campaign.table.forms import ActionForm, KeysField, whole_number_field
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.state import writing
from campaign.table.state.rows import current
from campaign.table.wording import bold, phrase
from rules.adventure import Section, scene_level

LONGEST_SCENE_NOTE = 12_000  # Where most notes are shorter, each is one scene.
MOST_WARNINGS = 5


@dataclass(frozen=True)
class Choices:
    """What the GM set in the preview. What is left out is guessed."""

    title: str = ""
    level: int | None = None
    former: Adventure | None = None
    keep_edits: bool = True
    maps: Collection[File] | None = None  # The pictures that become maps too.
    people: Sequence[str] = ()
    foes: Sequence[tuple[str, str]] = ()  # Each name, and that of the creature that it plays as.


@dataclass
class Incoming:
    bundle: Bundle
    choices: Choices
    title: str
    level: int
    rewrite: Rewrite
    update: Update | None
    media: list[Coming] = field(default_factory=list)
    portraits: dict[str, bytes] = field(default_factory=dict)  # By person.


def planned(bundle: Bundle, choices: Choices) -> Incoming:
    """Its text alone. It stores nothing."""
    former = choices.former
    update = plan_update(former, bundle.notes, keep_edits=choices.keep_edits) if former else None
    rewrite = update.rewrite if update else plan_rewrite([], passages_of(bundle.notes))
    passages = [each.passage for each in rewrite.parts]
    title = choices.title or (former.title if former else title_of(bundle, passages))
    levels = (choices.level, former.level if former else None, bundle.manifest.level)
    level = next((each for each in levels if each is not None), None)
    level = _likely_level(bundle, passages) if level is None else level
    return Incoming(bundle, choices, title, level, rewrite, update)


def title_of(bundle: Bundle, passages: Sequence[Passage]) -> str:
    """A lone note's opening heading, unless it is only the first of its chapters."""
    first = passages[0]
    is_alone = sum(0 < each.level <= first.level for each in passages) == 1
    written = first.title if len(bundle.notes) == 1 and (is_alone or not bundle.name) else ""
    return (bundle.manifest.title or written or bundle.name.replace("_", " "))[:LONGEST_TITLE]


def _likely_level(bundle: Bundle, passages: Sequence[Passage]) -> int:
    sizes = [len(note.text) for note in bundle.notes]
    if len(sizes) > 1 and median(sizes) <= LONGEST_SCENE_NOTE:
        return 0
    return scene_level([Section(each.level, each.title, each.source) for each in passages])


def prepare_import(campaign_id: UUID, bundle: Bundle, choices: Choices | None = None) -> Incoming:
    """All the slow work. It stores the tiles of maps, so call it before the table is edited."""
    incoming = planned(bundle, choices := choices or Choices())
    media = Media(campaign_id, choices.former)
    media.decode(bundle, bundle.likely_maps() if choices.maps is None else choices.maps)
    incoming.media, incoming.portraits = media.coming, peopling.portraits(bundle, choices.people)
    bundle.remarks += media.remarks
    return incoming


def add_adventure(play: Play, incoming: Incoming) -> Adventure:
    """The caller tells the journal."""
    bundle, choices, update = incoming.bundle, incoming.choices, incoming.update
    adventure = choices.former or new_adventure(play, incoming.title, level=incoming.level)
    if update:
        if not Adventure.find(adventure.pk):
            raise stale(gettext("This adventure has just been removed. Import it as a new one."))
        if update.based_on != as_it_stands(adventure):  # Another GM has saved meanwhile.
            update = plan_update(adventure, bundle.notes, keep_edits=choices.keep_edits)
        play.change(adventure, title=incoming.title, level=incoming.level)
        play.warnings += [conflict_warning(update.conflicts)] if update.conflicts else []
        for note in Attachment.where(adventure=adventure, kind=Attachment.Kind.NOTE):
            if note.path in update.dropped:
                play.change(note, archived=True)
    apply_rewrite(play, adventure, update.rewrite if update else incoming.rewrite)
    require_room()
    originals = [
        Coming(Attachment.Kind.NOTE, path, digest(text), content=text.encode(errors="replace"))
        for path, text in (update.imported if update else bundle.notes)
    ]
    maps = attach(play, adventure, [*originals, *incoming.media])
    tie_maps(play, adventure, bundle.manifest, maps)
    limits.require_attachments(len(Attachment.where()))
    peopling.store_packs(play, adventure, bundle)
    peopling.make_foes(play, choices.foes)
    peopling.make_people(play, adventure, bundle.manifest.cast, choices.people, incoming.portraits)
    return adventure


class ImportAdventureForm(ActionForm):
    """It takes `text`, or any number of `file`, or else an `upload` that was sent in pieces.

    That is several files end to end, and `listing` gives their paths and sizes, as JSON pairs.
    """

    text = forms.CharField(label=_("Pasted text"), required=False, strip=False)
    file = forms.Field(label=_("File"), required=False)
    upload = forms.RegexField(rf"\A{UPLOAD_KEY}\Z", label=_("Upload"), required=False)
    listing = forms.CharField(required=False)
    adventure = adventure_field(required=False)  # The one that it updates.
    title = TitleField(required=False)
    level = whole_number_field(_("Scenes"), 0, 6)
    keep_edits = forms.BooleanField(required=False, initial=True)
    maps = KeysField(required=False)  # Pictures, by their place in the preview.
    people = KeysField(required=False)
    foes = KeysField(required=False)
    like = KeysField(required=False)  # For each of `foes`, a creature's name, or "-".
    # A kit to play by from now on. The Blank one is followed by its core.
    kit = forms.ChoiceField(label=_("Kit"), choices=kit_answers, required=False)

    _prepared: Incoming | RefusalError
    sent: Upload | None = None

    @contextmanager
    def opened(self) -> Iterator[tuple[Bundle, Choices]]:
        fields = super().arguments()
        with ExitStack() as closing:
            files = [File.of(it.name or "", it.read()) for it in self.files.getlist("file")]
            if fields["upload"]:
                self.sent = Upload(current.state.campaign.pk, fields["upload"])
                listing = listing_in(fields["listing"])
                whole = closing.enter_context(self.sent.open(sum(size for _path, size in listing)))
                files += files_in(whole, listing)
            bundle = read_bundle(files) if files else pasted(fields["text"])
            yield bundle, self._choices(fields, bundle)

    def _choices(self, fields: dict[str, Any], bundle: Bundle) -> Choices:
        maps = [it for at, it in enumerate(bundle.pictures) if str(at) in fields["maps"]]
        return Choices(
            **{name: fields[name] for name in ("title", "level", "keep_edits", "people")},
            former=fields["adventure"],
            maps=maps if "maps" in self.data else None,
            foes=list(
                zip_longest(fields["foes"], fields["like"][: len(fields["foes"])], fillvalue="")
            ),
        )

    def prepare(self) -> None:
        try:
            with self.opened() as (bundle, choices):
                self._prepared = prepare_import(current.state.campaign.pk, bundle, choices)
        except RefusalError as refusal:
            self._prepared = refusal  # Raised later, so that a retry still gets its first answer.

    def arguments(self) -> dict[str, Any]:
        if isinstance(self._prepared, RefusalError):
            raise self._prepared
        return {"incoming": self._prepared, "upload": self.sent, "kit": self.cleaned_data["kit"]}


@action(ImportAdventureForm, by=GM)
def import_adventure(play: Play, *, incoming: Incoming, upload: Upload | None, kit: str) -> None:
    take_answer(play, kit)
    adventure = add_adventure(play, incoming)
    play.warnings += incoming.bundle.remarks[:MOST_WARNINGS]
    if upload:
        writing.also(upload.discard)
    scenes = [scene for scene in outline(adventure).scenes if not scene.is_bare]
    told = adventure_imported(
        title=adventure.title,
        scenes=len(scenes),
        is_update=incoming.update is not None,
        adventure=str(adventure.pk),
        part=(scenes or outline(adventure).scenes)[0].id,
    )
    play.tell(told, GM_ALONE, headline=True)


@entry_kind("adventure_imported")
def adventure_imported(
    *, title: str, scenes: int, is_update: bool, adventure: str, part: str
) -> Card:
    added, updated = gettext("New adventure: %(title)s"), gettext("Adventure updated: %(title)s")
    return Card(
        phrase(updated if is_update else added, title=bold(title)),
        working=[ngettext("%d scene", "%d scenes", scenes) % scenes],
        api={"adventure": adventure, "part": part},
    )
