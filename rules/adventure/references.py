"""Links, pictures, steps and conditions, as Markdown, Obsidian and Foundry write them."""

import re
from dataclasses import dataclass, replace
from urllib.parse import unquote

from rules.adventure.blocks import Picture
from rules.adventure.commands import phrase_of_command
from rules.adventure.phrases import Link, Phrase, Step
from rules.adventure.plain import ADDRESS, words_of
from rules.adventure.traced import CLOSE, OPEN, PICTURE, RESERVED, SECRET, Traced, joined


@dataclass(frozen=True)
class Condition:
    text: str


Found = dict[int, Phrase | Picture | Condition]  # By the place in the source where each starts.

LITERAL = r"\\[!-/:-@\[-`{-~]|(?<![\w`])(?P<ticks>`++)[^`\n]++(?P=ticks)(?![\w`])"
INSIDE = r"(?:[^\[\]]|\[[^\[\]]*+\])"  # Of brackets, which may hold one more pair.
REFERENCE = re.compile(
    rf"""(?=[\\`\[!@&{{])(?:
      `dice(?:-mod|[+-])?:[ ]*+(?P<roller>[^`\n]++)`
    | `encounter(?:-table)?:[ ]*+(?P<encounter>[^`\n]*+)`
    | (?P<query>`(?:\$?=[ ]?(?:this|dv)\.|(?:VIEW|INPUT|BUTTON)\[)[^`\n]++`)
    | (?P<literal>{LITERAL})
    | \[\[(?P<command>(?:/[^\W\d]|\d*+[dD]\d++(?=[-+*\d ]*+\]\]))
        (?:(?!\n\n){INSIDE}){{0,1000}}+)\]\](?:\{{(?P<label>[^{{}}\n]*+)\}})?
    | (?P<embed>!)?\[\[(?P<target>[^\[\]|\n]++)
        (?:\]\]|\|(?P<alias>[^\[\]\n]*+(?=\]\])|[^\[\]\n{SECRET}]*+(?={SECRET}))(?:\]\])?)
    | [@&](?P<enricher>[A-Z][A-Za-z]{{3,20}})\[(?P<document>(?:(?!\n){INSIDE}){{1,300}}+)\]
        (?:\{{(?P<name>[^{{}}\n]*+)\}}?)?
    | \{{@(?P<tag>\w++)[ ](?:[^{{}}|\n]++\|[^{{}}|\n]*+\|(?=[^\W\d]))?
        (?P<tagged>[^{{}}|\n]++)[^{{}}\n]*+\}}
    | !\[(?P<caption>{INSIDE}*+)\](?:\((?P<picture>{ADDRESS})\)|\[(?P<cited>[^\[\]\n]++)\])
    | (?:(?<!\w)@)?\[(?P<words>(?:[^\[\]\n]|\n(?!\n)|\[[^\[\]\n]*+\])*+)\]\((?P<address>{ADDRESS})\)
    | \[(?P<citing>[^\W\d][^\[\]\n]*+)\]\[[a-z0-9][\w-]*+\](?![(\[])
    | ^\[(?!\^)[^\[\]\n]++\]:[ ]*+<?(?:https?:|data:|\S*?\.\w{{3,4}}\b)\S*+(?:[ ]"[^"\n]*+")?$
    )""",
    re.VERBOSE | re.MULTILINE,
)
CONDITION = re.compile(r"/(?:if|unless|si|sauf)\s", re.IGNORECASE)
PICTURE_FILE = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|svg|bmp|tiff?)$", re.IGNORECASE)
OTHER_FILE = re.compile(
    r"\.(?:mp3|ogg|wav|m4a|flac|opus|pdf|(?:dd2|df2|u)vtt|json)$", re.IGNORECASE
)
WEB = re.compile(r"https?:|mailto:", re.IGNORECASE)
TRACKED = re.compile(r"(?:(?P<count>[0-9d+]{1,8}):[ ]*+)?\[*+(?P<name>[^\W\d][^,\[\]]*+)\]*+")
TITLE_OR_SIZE = re.compile(r"""\s(?:["'].*|=\d.*)""")
STAND_INS = re.compile(f"[{RESERVED}]")


def with_references(text: Traced, found: Found) -> Traced:
    """Only the words that a reader sees are left. The rest goes into `found`."""
    return text.sub(REFERENCE, lambda match: _reference(text, match, found))


def marked(whole: Traced, words: Traced | str) -> Traced:
    """The words of a link or a step, between the marks by which it is found again."""
    last = len(whole) - 1
    return joined([whole.instead(0, 1, OPEN), words, whole.instead(last, last + 1, CLOSE)])


def picture_at(whole: Traced, address: str, caption: str, found: Found) -> str:
    start, end = whole.span(0, len(whole))
    caption = STAND_INS.sub("", caption).partition("|")[0].strip()
    found[start] = Picture(start, end, target_of(address), "" if caption.isdigit() else caption)
    return PICTURE


def target_of(address: str) -> str:
    address = TITLE_OR_SIZE.sub("", STAND_INS.sub("", address).strip()).strip("<> ")
    return address if WEB.match(address) else unquote(address)


def _reference(text: Traced, match: re.Match[str], found: Found) -> str | Traced | None:
    if match["literal"]:
        return None
    whole = text.group(match)
    if match["roller"]:
        formula = match["roller"].partition("|")[0].rstrip("\\ ")
        if table := re.search(r"(?:\[\[|\]\()([^\[\]()]++)", formula):
            return _link(whole, unquote(table[1]), None, found)
        return formula
    if match["encounter"] is not None:
        return _encounter(text.group(match, "encounter"))
    if match["command"]:
        return _command(text, match, found)
    if match["target"]:
        return _wiki_link(text, match, found)
    if match["enricher"]:
        return _enricher(text, match, found)
    if match["tag"]:
        return f"DC {match['tagged']}" if match["tag"] == "dc" else text.group(match, "tagged")
    if match["caption"] is not None:
        return picture_at(whole, match["picture"] or match["cited"] or "", match["caption"], found)
    if match["address"] is None:
        return text.group(match, "citing") if match["citing"] else ""
    words = with_references(text.group(match, "words"), found)
    if words.text.startswith(PICTURE):
        return words
    if WEB.match(match["address"]):
        return joined(
            [
                text[match.start("words") - 1 : match.start("words")],
                words,
                text[match.end("words") : match.end()],
            ]
        )
    return _link(whole, target_of(match["address"]), words, found)


def _encounter(listed: Traced) -> Traced:
    """Obsidian's Initiative Tracker writes "3: Ghoul, Wight". It becomes "Ghoul ×3, Wight ×1"."""
    return listed.sub(TRACKED, lambda it: f"{it['name'].strip()} ×{it['count'] or 1}")


def _wiki_link(text: Traced, match: re.Match[str], found: Found) -> str | Traced:
    whole, target = text.group(match), STAND_INS.sub("", match["target"]).rstrip("\\").strip()
    if match["embed"] and PICTURE_FILE.search(target):
        return picture_at(whole, target, re.sub(r"^\d++x\d++$", "", match["alias"] or ""), found)
    ends_sentence = text.text[match.start() - 1 : match.start()].isalnum()  # "Run![[The gate]]"
    if match["embed"] and ends_sentence and "." not in target:
        return joined([whole[:1], _link(whole[1:], target, None, found)])
    alias = text.group(match, "alias") if match["alias"] is not None else None
    return _link(whole, target, alias, found, embed=bool(match["embed"]))


def _link(
    whole: Traced, target: str, words: Traced | None, found: Found, *, embed: bool = False
) -> Traced:
    """With no words of its own, it reads as its target's last name. A file's is never public."""
    start, end = whole.span(0, len(whole))
    names = [name for name in target.rpartition("/")[2].split("#") if name and name[0] != "^"]
    name = names[-1].removesuffix(".md") if names else target
    is_file = bool(PICTURE_FILE.search(name) or OTHER_FILE.search(name))
    label = (words_of(words) if words else "") or name
    found[start] = Link(start=start, end=end, words=label, target=target, embed=embed)
    if embed or (is_file and label == name) or not (words or (names and words is None)):
        return marked(whole, "")
    return marked(whole, words or whole.instead(1, len(whole) - 1, name))


def _command(text: Traced, match: re.Match[str], found: Found) -> Traced:
    whole = text.group(match)
    start, end = whole.span(0, len(whole))
    written, pipe, _label = match["command"].partition("|")
    command = " ".join(STAND_INS.sub("", written).rstrip("\\").split())
    if CONDITION.match(command):
        found[start] = Condition(command)
        return marked(whole, "")
    label = text.group(match, "label") if match["label"] else whole[:0]
    if pipe:
        label = text[match.start("command") + len(written) + 1 : match.end("command")].strip()
    words = words_of(label)
    phrase = phrase_of_command(command if command.startswith("/") else f"/r {command}")
    if phrase is None:
        found[start] = Step(start=start, end=end, words=words or command, text=command, label=words)
        return marked(whole, label)
    return _recognised(whole, phrase, label, found)


def _recognised(whole: Traced, phrase: Phrase, label: Traced, found: Found) -> Traced:
    start, end = whole.span(0, len(whole))
    found[start] = replace(phrase, start=start, end=end, words=words_of(label) or phrase.words)
    return marked(whole, label or whole.instead(1, len(whole) - 1, phrase.words))


def _enricher(text: Traced, match: re.Match[str], found: Found) -> str | Traced | None:
    whole, kind, document = text.group(match), match["enricher"].lower(), match["document"]
    document = STAND_INS.sub("", document)
    label = text.group(match, "name") if match["name"] else whole[:0]
    if kind in ("check", "damage"):
        phrase = phrase_of_command(f"/{kind} {document}")
        return _recognised(whole, phrase, label, found) if phrase else label or document
    if kind == "reference":
        return label or document.partition(" ")[0].rpartition("=")[2]
    is_named = kind in ("actor", "item", "journalentry", "scene", "rolltable")
    if is_named and not re.fullmatch(r"\w{16}", document):
        return _link(whole, document, None if match["name"] is None else label, found)
    return _link(whole, words_of(label), label, found) if label else ""
