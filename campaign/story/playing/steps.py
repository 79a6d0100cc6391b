"""Playing a step that stands in the text, and making a button of any words."""

import re

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.story.adventures.blocks import find_block
from campaign.story.adventures.editing import replace_in_part
from campaign.story.adventures.fields import PartField
from campaign.story.adventures.models import Part
from campaign.story.playing.progress import ButtonForm, Spot, press
from campaign.story.steps import running
from campaign.story.steps.conditions import conditions_in
from campaign.story.steps.reading import LONGEST, Mistake, parse
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.forms import ActionForm, RowsField, whole_number_field
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.wording import bold
from rules.adventure import locate

MOST_WORDS = 300  # Characters, in a selection.
NOT_IN_A_LABEL = re.compile(r"[\[\]|<>{}]|%%|\n\s*\n")
LINE_MARKS = re.compile(r"(?:[>#\s]|[-*+] |\d+[.)] |\[!\w+\][-+]?)*+")


def step_field() -> forms.Field:
    return forms.CharField(label=_("Step"), max_length=LONGEST)


class StepForm(ButtonForm):
    step = step_field()
    creatures = RowsField(access.visible, label=_("Who"), required=False)


@action(StepForm, by=GM)
def play_step(play: Play, *, button: list[Spot], step: str, creatures: list[Creature]) -> None:
    read = parse(step)
    if isinstance(read, Mistake):
        raise RefusalError(read.message, field="step")
    who = ", ".join(each.name for each in creatures)
    press(play, button, who)
    own_words = next((it.words for it in button if not it.words.startswith("/")), "")
    play.tell(step_played(label=own_words or read.label, who=who), GM_ALONE)
    place = {"part": str(button[0].part), "block": button[0].block} if button else {}
    running.run(play, read, creatures, **place)


@entry_kind("step")
def step_played(*, label: str, who: str) -> Card:
    """Its label alone, so that it fits on the undo button."""
    return Card(bold(capfirst(label)), body=who)


class MakeButtonForm(ActionForm):
    fixed = ("part", "block", "earlier")

    part = PartField()
    block = forms.CharField(label=_("Passage"), max_length=40)
    words = forms.CharField(label=_("Text"), max_length=MOST_WORDS)
    # How many times the same words come earlier in the passage.
    earlier = whole_number_field(_("Count"), 0, 10_000, initial=0)
    step = step_field()


@action(MakeButtonForm, by=GM)
def make_button(play: Play, *, part: Part, block: str, words: str, earlier: int, step: str) -> None:
    """An edit of the text: the words become the step's label. A condition goes before them all."""
    found = find_block(block, part.pk)
    span = found and locate(found[1].block, words, earlier)
    if not (found and span):
        raise stale(gettext("These words are not in the passage any more."))
    holder, (start, end) = found[0], span
    label = holder.source[start:end]
    if not step.startswith("/") or NOT_IN_A_LABEL.search(step):
        raise RefusalError(gettext("Choose a step from the menu."), field="step")
    if conditions_in(step):
        marks = LINE_MARKS.match(holder.source, found[1].block.start)
        start = end = marks.end() if marks else start
        written = f"[[{step}]] "
    elif NOT_IN_A_LABEL.search(label):
        raise RefusalError(gettext("Select words that hold no link, step or secret."))
    else:
        pipe = "\\|" if found[1].block.kind == "table" else "|"
        written = f"[[{step}{pipe}{label}]]"
    replace_in_part(play, holder, start, end, written)
    play.tell(BUTTON_MADE(what=words), GM_ALONE)


BUTTON_MADE = presents_sentence("button_made", _("New button: %(what)s"))
