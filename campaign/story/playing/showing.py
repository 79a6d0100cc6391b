"""Showing a passage, a title or a whole section, and who to offer it to."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TypedDict
from uuid import UUID

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.story.adventures.blocks import blocks_of, find_block
from campaign.story.adventures.fields import PartField
from campaign.story.adventures.models import Part
from campaign.story.adventures.names import picture_key
from campaign.story.adventures.outline import scene_of
from campaign.story.adventures.pictures import picture_by_key
from campaign.story.notebook.models import Kind, Page
from campaign.story.notebook.showing import Origin, Readership, show, show_title
from campaign.story.notebook.words import picture_markdown
from campaign.story.playing.passages import SHOWINGS, Button, Passage
from campaign.story.playing.progress import ButtonForm, Spot, press
from campaign.story.stage.choosing import follow_title
from campaign.story.steps.conditions import holds
from campaign.table.actions import GM, action, run_within
from campaign.table.forms import ActionForm, RowsField
from campaign.table.play import Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.wording import in_each_language, name_list
from rules.adventure import Block

MOST_NAMED = 3
LONGEST_CLUE = 400
SHOWN_TO_ALL, SHOWN_TO = _("Shown to all"), _("Shown to %(who)s")


class ShowForm(ActionForm):
    fixed = ("part", "block", "what")

    part = PartField()
    block = forms.CharField(label=_("Passage"), max_length=40)
    what = forms.ChoiceField(
        label=_("Show"),
        choices=[(each.value, each.value) for each in SHOWINGS],
        initial=Kind.PASSAGE.value,
        required=False,
    )
    creatures = RowsField(access.party, label=_("Who"), required=False)
    everyone = forms.BooleanField(label=_("Everyone"), required=False)


@action(ShowForm, by=GM)
def show_block(
    play: Play, *, part: Part, block: str, what: str, creatures: list[Creature], everyone: bool
) -> None:
    """A title goes to everyone. Any other passage goes to everyone only if it says so."""
    if not (found := find_block(block, part.pk)):
        raise stale(gettext("This passage is no longer in the adventure."))
    (holder, stored), kind = found, Kind(what)
    origin = Origin(holder.pk, stored.id, UUID(scene_of(holder).id))
    if kind == Kind.TITLE:  # Showing it again puts it back on the stage.
        _refuse_a_second_tap(play, origin, kind, "", None)
        title = stored.block.text if stored.block.kind == "heading" else ""
        title = play.pinned("words", title)
        follow_title(play, title)
        show_title(play, title, origin)
        return
    text = section_text(holder) if kind == Kind.HANDOUT else passage_text(holder, stored.block)
    # Undoing an earlier edit must not show the players words that it had removed.
    text = play.pinned("words", text)
    to = None if everyone else creatures
    _refuse_a_second_tap(play, origin, kind, text, to)
    if not text and stored.block.pictures:
        raise RefusalError(gettext("Upload this picture first."))
    show(play, text, to=to, origin=origin, kind=kind)


class LinkedForm(ButtonForm):
    picture = forms.CharField(label=_("Picture"), max_length=16, required=False)  # Its key.
    map = forms.CharField(label=_("Map"), max_length=40, required=False)
    creatures = RowsField(access.party, label=_("Who"), required=False)
    everyone = forms.BooleanField(label=_("Everyone"), required=False)


@action(LinkedForm, by=GM)
def show_linked(
    play: Play,
    *,
    button: list[Spot],
    picture: str,
    map: str,  # noqa: A002
    creatures: list[Creature],
    everyone: bool,
) -> None:
    """The map or the picture that a link names, without the words around it."""
    if map:
        press(play, button)
        run_within(play, "show_map", map=map)
        return
    if not picture_by_key(picture):
        raise stale(gettext("Upload this picture first."), field="picture")
    show(play, "", to=None if everyone else creatures, pictures=[picture])
    who = "" if everyone else ", ".join(each.name for each in creatures)
    press(
        play,
        button,
        in_each_language(SHOWN_TO_ALL) if everyone else in_each_language(SHOWN_TO, who=who),
    )


def _refuse_a_second_tap(
    play: Play, origin: Origin, kind: Kind, text: str, to: list[Creature] | None
) -> None:
    """Once anything else has been shown, showing it again brings it back to the front."""
    readers = [str(each.pk) for each in to or ()]
    for last in [] if play.is_replay else Page.where()[-1:]:
        was = last.block, last.kind, last.text, last.everyone, list(last.readers)
        if was == (origin.block, kind, text, to is None, readers):
            raise stale(gettext("This is already revealed."))


def passage_text(part: Part, block: Block) -> str:
    keys = (picture_key(each.target, part) for each in block.pictures)
    pictures = (picture_markdown(key) for key in keys if key)
    return "\n\n".join(filter(None, (block.public, *pictures)))


def section_text(part: Part) -> str:
    """All that is under a heading, deeper headings included, but what a condition rules out."""
    parts = scene_of(part).parts
    under = takewhile(lambda it: not 0 < it.level <= part.level, parts[parts.index(part) + 1 :])
    return "\n\n".join(text for each in (part, *under) for text in _texts(each, each is part))


def _texts(part: Part, is_first: bool) -> Iterator[str]:
    for at, (_id, _ids, block) in enumerate(blocks_of(part)):
        if not holds(block.condition):
            continue
        if block.kind == "heading":
            yield from [f"### {block.text}"] if block.text and (at or not is_first) else []
        elif text := passage_text(part, block):
            marker = block.marker if block.marker[:1].isdigit() else "-"
            indent = "   " * (block.depth - 1)
            yield f"{indent}{marker} {text}" if block.kind == "item" else text


class Offer(TypedDict):
    """Those who passed a roll and do not have a passage yet."""

    ids: list[str]
    label: str


def offer(roll: Button | None, shown: Readership | None) -> Offer | None:
    answers = roll.answers.items() if roll and not (shown and shown.everyone) else ()
    had = shown.creatures if shown else ()
    passed = [it for it, has in answers if has and it.in_party and str(it.pk) not in had]
    if not passed:
        return None
    many = gettext("To the %d who passed") % len(passed)
    label = gettext("To %(name)s") % {"name": listed(passed)} if len(passed) <= MOST_NAMED else many
    return {"ids": [str(each.pk) for each in passed], "label": label}


def clues_in(scene: Sequence[Passage]) -> dict[str, Button]:
    """By block, the roll that it most likely rewards.

    A check rewards what is read aloud after it, up to the next roll or heading; or the list or the
    quote that it introduces; or else, as in "a success reveals that…", its own paragraph.
    """
    clues: dict[str, Button] = {}
    for at, passage in enumerate(scene):
        rolled = [each for each in passage.buttons if each.is_check and each.answers]
        if not rolled:
            continue
        following = list(takewhile(_goes_with_the_last_roll, scene[at + 1 :]))
        rewards = [each for each in following if each.block.kind == "aloud"]
        if passage.block.text.rstrip().endswith(":"):
            rewards += _introduced(following)
        latest = max(rolled, key=lambda button: button.uses[-1].serial)
        if not (following and following[0] in rewards) and _may_be_the_clue(passage, latest):
            rewards.append(passage)
        clues |= {each.id: latest for each in rewards}
    return clues


def _may_be_the_clue(passage: Passage, roll: Button) -> bool:
    """Not a door that is forced, nor a long paragraph, which tells the GM much else."""
    is_a_feat = getattr(roll.phrase, "ability", None) in ("str", "agi", "con")
    return not is_a_feat and len(passage.block.text) <= LONGEST_CLUE


def _introduced(following: Sequence[Passage]) -> list[Passage]:
    """A whole list, or else one passage."""
    items = list(takewhile(lambda each: each.block.kind == "item", following))
    return items or list(following[:1])


def _goes_with_the_last_roll(passage: Passage) -> bool:
    has_a_roll = any(each.spot.kind == "roll" for each in passage.buttons)
    return not has_a_roll and passage.block.kind != "heading"


def shown_lines(passage: Passage) -> list[str]:
    title = gettext("Title shown") if passage.shown[Kind.TITLE] else ""
    section = shown_words(passage.shown[Kind.HANDOUT])
    section = section and gettext("Whole section: %s") % (section[0].lower() + section[1:])
    return list(filter(None, (shown_words(passage.shown[Kind.PASSAGE]), title, section)))


def shown_words(shown: Readership | None) -> str:
    if shown is None:
        return ""
    if shown.everyone:
        return str(SHOWN_TO_ALL)
    readers = Creature.among(shown.creatures)
    return str(SHOWN_TO) % {"who": listed(readers)} if readers else ""


def listed(creatures: Sequence[Creature]) -> str:
    return name_list(each.name for each in creatures)
