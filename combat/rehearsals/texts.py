"""The foes that an adventure's text calls for: those of a step, and a new count for them."""

import re
from collections.abc import Iterator, Mapping

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.story.adventures.editing import replace_in_part
from campaign.story.adventures.models import Part
from campaign.story.adventures.outline import scene_of
from campaign.story.playing.knowing import known_in
from campaign.story.playing.passages import passages_of
from campaign.story.playing.progress import ButtonForm, Spot
from campaign.story.steps.naming import HIDDEN, Band
from campaign.story.steps.reading import FIGHT, Mistake, WrittenStep, parse, split
from campaign.table.actions import GM, action, run_within
from campaign.table.cards import presents_sentence
from campaign.table.forms import KeysField
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.wording import in_language
from combat.fights.models import Encounter
from combat.rehearsals.foes import changes_asked
from rules.adventure import Foes, Phrase, Step, name_key, read, resolved, singular
from rules.table_text import versions


class RecountForm(ButtonForm):
    counts = KeysField(label=_("Count"), required=False)  # For foes in words: one for each button.
    kinds = KeysField(label=_("Enemies"), required=False)  # For a step: what it has more of.
    more = KeysField(label=_("Count"), required=False)


def _steps_of(text: str) -> list[WrittenStep]:
    if isinstance(button := parse(text), Mistake):
        raise RefusalError(button.message)
    return list(button.steps)


def encounter_of(play: Play, text: str) -> Encounter:
    """Play all that the step's fights do short of starting, and gather their foes in one."""
    foes: list[str] = []
    for step in (each for each in _steps_of(text) if each.kind.key == FIGHT):
        for name, fields in step.kind.calls(**step.values):
            if name == "start_fight":
                foes += fields["encounter"].enemies
            else:
                run_within(play, name, **fields)
    return play.create(Encounter, enemies=list(dict.fromkeys(foes)))


def recounted_step(text: str, more: Mapping[str, int]) -> str:
    """With so many more of each kind, as far as it names them."""
    left, written = {name_key(kind): by for kind, by in more.items()}, split(text)
    for at, step in enumerate(_steps_of(text)):
        if step.kind.key == FIGHT:
            bands = list(_recounted_bands(step.values["bands"][::-1], left))[::-1]
            if bands and bands != step.values["bands"]:
                written[at] = f"{step.kind.word} {', '.join(map(_band_words, bands))}"
    return "; ".join(f"/{each}" for each in written)


def _recounted_bands(bands: list[Band], left: dict[str, int]) -> Iterator[Band]:
    for band in bands:
        key = next((it for it in map(name_key, versions(band.name).values()) if it in left), "")
        by = max(left.get(key, 0), -band.size)
        left[key] = left.get(key, 0) - by
        if band.size + by:
            yield band._replace(size=band.size + by)


def _band_words(band: Band) -> str:
    count = f"{band.size} " if band.size > 1 else ""
    return count + in_language(band.name) + (f" ({HIDDEN.options()[0]})" if band.hidden else "")


@action(RecountForm, by=GM)
def recount_foes(
    play: Play, *, button: list[Spot], counts: list[str], kinds: list[str], more: list[str]
) -> None:
    """An edit of the text, so that the count still holds on the night of the game."""
    changes, edited = changes_asked(kinds, more), []
    for at, spot in enumerate(button):
        part, phrase = _phrase_at(spot)
        span = part.source[phrase.start : phrase.end]
        if isinstance(phrase, Step):
            written = span.replace(phrase.text, recounted_step(phrase.text, changes), 1)
        elif isinstance(phrase, Foes) and at < len(counts):
            written = _recounted_words(play, part, phrase, counts[at])
        else:
            raise RefusalError(gettext("Give a count for each kind of enemy."), field="counts")
        if written != span:
            replace_in_part(play, part, phrase.start, phrase.end, written)
            edited.append(phrase.words)
    if edited:
        play.tell(RECOUNTED(what=", ".join(edited)), GM_ALONE)
    elif not play.warnings:
        raise stale(gettext("The text does not give this count. Edit the scene or the encounter."))


def _phrase_at(spot: Spot) -> tuple[Part, Phrase]:
    part = Part.find(spot.part)
    for passage in passages_of(scene_of(part)) if part else ():
        for each in passage.buttons:
            if (each.spot.address, each.spot.words) == (spot.address, spot.words):
                return passage.part, each.phrase
    raise stale(gettext("These words are not in the passage any more."))


def _recounted_words(play: Play, part: Part, foes: Foes, count: str) -> str:
    """Only the words that count are replaced, and only if the text then reads as wanted."""
    span = part.source[foes.start : foes.end]
    if count == (foes.dice or str(foes.count)):
        return span
    before, name, after = span.partition(foes.name)
    name = singular(name) if count == "1" else name
    wanted = name_key(foes.name), count
    for counting in _ways_to_count(foes, before, count):
        written = counting + name + after
        source = part.source[: foes.start] + written + part.source[foes.end :]
        blocks = (resolved(each, known_in(part.adventure)) for each in read(source))
        for it in (it for block in blocks for it in block.phrases if it.start == foes.start):
            if isinstance(it, Foes) and (name_key(it.name), it.dice or str(it.count)) == wanted:
                return written
    warning = gettext("The text still says “%s”. Edit the scene to keep the new count.")
    play.warnings.append(warning % foes.words)
    return span


def _ways_to_count(foes: Foes, before: str, count: str) -> Iterator[str]:
    """What may replace the words `before` the name."""
    if not re.fullmatch(r"[1-9][\dd+-]*", count):
        return
    # A name in the singular stays so, as in "2 × ogre": the sentence's verbs agree with it.
    is_plural = foes.dice or (foes.count > 1 and " × " not in before)
    number = count if is_plural else f"{count} ×"
    yield re.sub(r"^[^\s*_\[]+(?: ×(?= ))?", number, before)
    yield re.sub(r"^[^*_\[]*[^\s*_\[]", number, before)  # As in "half a dozen".
    yield f"{number} {before}"


RECOUNTED = presents_sentence("foes_recounted", _("A new count in the adventure: %(what)s"))
