"""One section as blocks: what the GM reads, what Show sends, and the phrases in between."""

import re
from dataclasses import replace
from functools import lru_cache

from rules.adventure.blocks import Block, Kind, Picture, Secret
from rules.adventure.leaves import Leaf
from rules.adventure.paragraphs import unwrapped
from rules.adventure.phrases import Phrase, Step
from rules.adventure.plain import without_web_links, words_of
from rules.adventure.preparing import Hidden, Prepared, prepared
from rules.adventure.price_lists import with_price_lists
from rules.adventure.random_tables import with_random_tables
from rules.adventure.recognising import Context, Taken, recognised
from rules.adventure.references import Condition
from rules.adventure.structure import leaves_of
from rules.adventure.traced import CLOSE, CODE, OPEN, PICTURE, RESERVED, SECRET, Traced
from rules.hidden_text import split_hidden

DEEPEST_SECRET = 2  # Those inside it are read as its plain text.
STAND_IN = re.compile(f"[{SECRET}{PICTURE}{OPEN}]")
# With the space before it, unless a word follows at once.
UNSENT = re.compile(
    rf"(?:[ ]?(?:[{SECRET}{PICTURE}{CODE}]|{OPEN}{CLOSE}))++(?P<word>(?=[^\s.,)*_|]))?"
)
MARKS = re.compile(f"[{RESERVED}]")
EMPTIED = re.compile(r"(?<!\S)(\*\*|\*|__|_)\1(?![^\s.,])(?<!\*\*\*\*\*)|(?<= )\(\)")
INNER_HEADING = re.compile(r"^#{1,6} .*+\n*+", re.MULTILINE)
WORD = re.compile(r"[^\W_]")


@lru_cache(maxsize=256)
def read(source: str) -> tuple[Block, ...]:
    """It knows no campaign: `resolved` adds the foes and the items."""
    return _blocks(Traced.of(source), source, depth=0)


def title_of(heading: Leaf) -> str:
    return split_hidden(words_of(heading.body)).shown


def _blocks(text: Traced, source: str, depth: int) -> tuple[Block, ...]:
    ready = prepared(text, hiding=depth < DEEPEST_SECRET)
    context = Context()
    blocks: list[Block] = []
    everywhere: list[str] = []  # The conditions of the section's heading.
    waiting: list[str] = []  # Those that stood alone, for the next block.
    for leaf in leaves_of(ready):
        block, conditions = _block(leaf, ready, source, depth, context)
        if not (block.text or block.phrases or block.secrets or block.pictures):
            waiting += conditions
            continue
        if leaf.level:
            everywhere, conditions = conditions, []
        if conditions := [*everywhere, *waiting, *conditions][:20]:
            block = replace(block, condition="; ".join(dict.fromkeys(conditions)))
        if not (leaf.kind == "heading" and leaf.aside):
            waiting = []
        blocks.append(block)
    return tuple(with_price_lists([*with_random_tables(blocks, source)]))


def _block(
    leaf: Leaf, ready: Prepared, source: str, depth: int, context: Context
) -> tuple[Block, list[str]]:
    body = leaf.body
    places = [body.starts[mark.start()] for mark in STAND_IN.finditer(body.text)]
    found = [ready.found[at] for at in places if at in ready.found]
    written = [each for each in found if isinstance(each, Phrase)]
    phrases, candidates = recognised(leaf, written, context)
    hidden = (ready.secrets[at] for at in places if at in ready.secrets)
    secrets = [secret for each in hidden if (secret := _secret(each, source, depth)).blocks]
    taken = Taken(phrases)  # A secret may stand among the words of a link.
    for inner in (block for secret in secrets for block in secret.blocks):
        phrases += taken.free(replace(phrase, secret=True) for phrase in inner.phrases)
        candidates += [replace(candidate, secret=True) for candidate in inner.candidates]
    pictures = tuple(each for each in found if isinstance(each, Picture))
    if leaf.kind not in ("table", "code", "stats"):
        body = unwrapped(body)
    text = _text(leaf, body)
    kind: Kind = leaf.kind
    if not text and kind != "heading" and not written:
        kind = "picture" if pictures else "secret"
    is_public = text and not (leaf.is_sealed or depth or kind == "heading")
    start, end = body.span(0, len(body))
    block = Block(
        kind=kind,
        start=start,
        end=end,
        text=text,
        public=_public(body) if is_public and not _is_only_steps(body, written) else "",
        pictures=() if leaf.is_sealed else pictures,
        phrases=tuple(sorted(phrases, key=lambda phrase: phrase.start)),
        level=0 if depth else leaf.level,
        depth=leaf.depth,
        marker=leaf.marker,
        aside=leaf.aside,
        name=leaf.name,
        secrets=tuple(secrets),
        candidates=tuple(candidates),
        body=body,
    )
    return block, [each.text for each in found if isinstance(each, Condition)]


def _text(leaf: Leaf, body: Traced) -> str:
    if leaf.kind == "heading":
        return title_of(leaf)
    if leaf.kind == "code":
        return "\n".join(MARKS.sub("", body.text).split("\n")[1:-1]).strip()
    text = words_of(body.sub(UNSENT, _gap))
    return text if WORD.search(text) or len(text.strip("*_|-: ")) > 1 else ""


def _secret(hidden: Hidden, source: str, depth: int) -> Secret:
    inside = hidden.inside
    if not hidden.is_front_matter:
        return Secret(hidden.start, hidden.end, _blocks(inside, source, depth + 1))
    start, end = inside.span(0, len(inside))
    block = Block(kind="code", start=start, end=end, text=inside.text, body=inside)
    return Secret(hidden.start, hidden.end, (block,) if inside else ())


def _gap(unsent: re.Match[str]) -> str:
    return " " if unsent["word"] is not None and unsent[0].startswith(" ") else ""


def _public(body: Traced) -> str:
    text = MARKS.sub("", UNSENT.sub(_gap, without_web_links(body).text))
    if text != body.text:
        text = re.sub(r"(?m)(?<=\|)\n(?=\n\|)|^ (?=[^ ])", "", EMPTIED.sub("", text))
    if not text.startswith(("```", "~~~")):
        text = INNER_HEADING.sub("", text)
    return split_hidden(text).shown.strip()


def _is_only_steps(body: Traced, written: list[Phrase]) -> bool:
    steps = [(*body.indexes(it.start, it.end), "") for it in written if isinstance(it, Step)]
    return bool(steps) and not WORD.search(body.edited(steps).text)
