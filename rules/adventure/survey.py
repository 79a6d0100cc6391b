"""What a whole text holds: its creatures, its people, and what was not understood."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace

from rules.adventure.blocks import Block
from rules.adventure.creature_figures import Described, described_in
from rules.adventure.names import name_index, name_key, singular
from rules.adventure.outline import Sized
from rules.adventure.people import Person, people_in
from rules.adventure.phrases import Foes, Roll
from rules.adventure.plain import words_of
from rules.adventure.reading import read
from rules.adventure.resolving import Known, resolved
from rules.messages import gettext_noop

OPENED = ("%%", "<", "{", ":::")
NEVER_ENDS = gettext_noop("A secret starts here and never ends: it hides all that follows.")
ON_THE_WEB = gettext_noop("A picture is on the web, and is not fetched. Upload it in its place.")
NO_SUBJECT = gettext_noop("“%(words)s” does not say what to roll. Its button will ask.")
FIGURES_UNREAD = gettext_noop(
    "The stat block of “%(name)s” is kept as text. Its figures cannot be read."
)


@dataclass(frozen=True)
class Remark:
    """Show it with `gettext(remark.template) % remark.params`."""

    section: int  # Its index.
    line: int  # In that section.
    template: str
    params: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Survey:
    blocks: list[tuple[Block, ...]]  # Of each section, with its foes and items.
    creatures: list[str]  # Those whose stat block it has.
    described: dict[str, Described]  # Those of them whose figures were read, by `name_key`.
    unknown: list[str]  # Likely creatures that neither it nor the campaign knows, in the singular.
    people: list[Person]
    remarks: list[Remark]


def creatures_in(blocks: Sequence[Block]) -> list[str]:
    """The names of a section's stat blocks."""
    return [each.name for block in blocks for each in block.with_hidden_blocks() if each.name]


def headings_in(block: Block) -> Iterator[str]:
    """For the GM alone: those of its secrets and of its stat block too."""
    for each in block.with_hidden_blocks():
        if each.kind == "heading":
            yield each.text
        elif each.kind == "stats":
            yield from (words_of(it) for it in each.body.lines() if it.text.startswith("#### "))


def survey(sections: Sequence[Sized], known: Known | None = None) -> Survey:
    known = known or Known()
    read_blocks = [read(section.source) for section in sections]
    described = described_in(sections)
    names = [name for blocks in read_blocks for name in creatures_in(blocks)]
    names += [each.block.name for each in described.values()]
    creatures = name_index((name, name) for name in names)
    known = replace(known, creatures={**creatures, **known.creatures})
    all_blocks = [tuple(resolved(block, known) for block in blocks) for blocks in read_blocks]
    phrases = (phrase for blocks in all_blocks for block in blocks for phrase in block.phrases)
    strangers = (it.name for it in phrases if isinstance(it, Foes) and it.known is None)
    unknown = name_index((name, singular(name)) for name in strangers)
    people = [it for it in people_in(all_blocks) if name_key(it.name) not in creatures]
    remarks = []
    for index, (section, blocks) in enumerate(zip(sections, all_blocks, strict=True)):
        line, done, own = 1, 0, _remarks(blocks, section.source, described)
        for at, template, params in sorted(own, key=lambda it: it[0]):
            line, done = line + section.source.count("\n", done, at), at
            remarks.append(Remark(index, line, template, params))
    return Survey(
        all_blocks, [*creatures.values()], described, [*unknown.values()], people, remarks
    )


def _remarks(
    blocks: Sequence[Block], source: str, described: Container[str]
) -> Iterator[tuple[int, str, dict[str, str]]]:
    for block in blocks:
        for secret in block.secrets:
            written = source[secret.start : secret.end].strip()
            is_last = secret.end >= len(source.rstrip()) and written.startswith(OPENED)
            if is_last and not written[2:].endswith(("%%", ">", "}", ":::")):
                yield secret.start, NEVER_ENDS, {}
        for picture in block.all_pictures:
            if picture.is_remote:
                yield picture.start, ON_THE_WEB, {}
        for phrase in block.phrases:
            if isinstance(phrase, Roll) and not (phrase.ability or phrase.skill):
                yield phrase.start, NO_SUBJECT, {"words": phrase.words}
        if block.kind == "stats" and block.name and name_key(block.name) not in described:
            yield block.start, FIGURES_UNREAD, {"name": block.name}
