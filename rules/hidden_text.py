"""What a writer hid in a text, by the conventions of Obsidian, Foundry, Markdown, HTML and sites.

A mark that is never closed hides the rest of the text. In code, or after a backslash, a mark is
ordinary text, as it is in the writer's editor. The text is read once, from left to right.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

FRONT_MATTER = re.compile(
    r"[\ufeff\s]*+(?P<rule>---|\+\+\+)[ \t]*+\r?\n(?P<body>.*?)^(?:(?P=rule)|\.\.\.)[ \t]*+\r?$",
    re.DOTALL | re.MULTILINE,
)
PROPERTY = re.compile(r"^[^:=\n]++[:=]", re.MULTILINE)
# Every text that hides something has one of these, which are much quicker to look for.
SIGNS: tuple[str, ...] = ("%%", "<", "{>>", "|", "]:", "[!", "![[", "]{", "](", "---", "+++")
SIGNS += ("{{", ":::", "ad-", "{%", "{::", "{/*", "!!!", "???")
ANY_SIGN = re.compile("|".join(map(re.escape, SIGNS)))
ATTRIBUTES = r"""(?:[^<>"']|"[^"<]*+"|'[^'<]*+'|["'])*+"""
_GM = "(?:(?:notes?|infos?|secrets?)[-_]?)?(?:gm|dm|mj)[-_]?(?:only|notes?|infos?|secrets?)?"
SECRET_NAMES = f"(?:secrets?|hidden|private|gamemaster|{_GM})"  # Of a box.
INDENTED_LINES = r"(?:(?:\n[ \t\r]*+(?=\n))*+\n(?:[ ]{2}|\t).*+)*+"
MARK = re.compile(
    rf"""(?=[\\`%<{{\[!@]|^)(?:  # Most places are ruled out at once.
      (?P<literal> \\[\\%<\[`{{] | (?<![\w`])(?P<ticks>`++)[^`\n]++(?P=ticks)(?![\w`]) )
    | ^[ ]{{0,3}}(?P<fence>`{{3,}}+|~{{3,}}+)(?![ ]*+ad-)[^`\n]*+$
    | (?P<comment> %% | <!-- | \{{>> | \{{::comment\}} | \{{(?:\{{-?[ ]?)?/\* )
    | \{{(?:\{{[<%]|%-?)[ ]*+(?P<shortcode>comment|{SECRET_NAMES})(?![\w-])[^{{}}\n]*+\}}\}}?
    | ^(?:!!!|\?\?\?\+?)[ ]{SECRET_NAMES}\b(?P<indented>.*+{INDENTED_LINES})
    | ^[ ]{{0,3}}\[(?://|comment|_|\#|[^\[\]\n]++(?=\]:[ ]*+(?!https?:)\S+\.md\b))\]:[ ]*+(?:\#|<>)?
      (?P<remark>.*+)
    | ^[ \t]*+(?P<box>:{{3,}}+|(?:`{{3,}}+|~{{3,}}+)(?=[ ]*+ad-))[ ]*+(?:ad-)?{SECRET_NAMES}\b
    | (?P<braces>\{{\{{)(?:[\w-]++,){{0,5}}{SECRET_NAMES}\b[^\s{{}}]*+(?=\s)
    | ^[ \t]*+(?:(?:[-*+]|[0-9]{{1,3}}[.)])[ ])?
      (?P<callout>(?:>[ ]*+)++\[![ ]?(?:[\w-]++\|)?{SECRET_NAMES}\b
        .*+(?:\n[ \t]*+\S.*+)*+)
    | (?:(?<!\w)|(?=!\[\[[^\[\]\n.]*+\.))!\[\[(?!/|\d*+d\d)(?P<embed>[^\[\]\n]++)\]\]
    | \[\[(?P<wiki>(?!/)[^\[\]{{}}|\n]++)\|(?=[^\[\]\n]*+(?P<wiki_end>\]\]))
    | @(?:Actor|Item|JournalEntry|Scene)\[(?!\w{{16}}\])(?P<document>[^\[\]\n]++)\]
      \{{(?=[^{{}}\n]*+(?P<document_end>\}}))
    | (?<!!)\[(?=[^\[\]\n]*+(?P<file_end>\]\(<?+(?!https?:|mailto:)
      (?P<file>[^()\[\]<>\n]++)>?\)))
    | <(?=(?P<tag>[a-z][\w-]*+)(?P<attributes>{ATTRIBUTES})>)
    )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
COMMENT_ENDS = {"%%": "%%", "<!--": "-->", "{>>": "<<}", "{::comment}": r"\{:/(?:comment)?\}"}
TEMPLATE_COMMENT_END = r"\*/[ -]{0,2}\}\}?"
BRACES = re.compile(r"(?P<opens>\{\{)|\}\}")
LINKS = ("wiki", "document", "file")
TAG = re.compile(rf"<!--|<(?P<slash>/?)(?P<name>[a-z][\w-]*+){ATTRIBUTES}>", re.IGNORECASE)
ATTRIBUTE = re.compile(r"""([\w-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++)))?""")
SECRET_CLASS = re.compile(f"secrets?|secret-block|{_GM}")  # Or tag.
INVISIBLE = re.compile(r"display\s*+:\s*+none|visibility\s*+:\s*+hidden")
EMPTY_TAGS = {"br", "hr", "img", "input"}


class SplitText(NamedTuple):
    shown: str
    hidden: tuple[str, ...]


class HiddenSpan(NamedTuple):
    """`text[start:end]` is hidden. `content` is what it says, without the marks around it."""

    start: int
    end: int
    content: str


def split_hidden(text: str) -> SplitText:
    """What players may read of a text, and the parts that only its writer may.

    Nothing marks the place of a hidden part, not even a doubled space or an empty line.
    """
    spans = list(hidden_spans(text)) if may_hide(text) else []
    if not spans:
        return SplitText(text, ())
    ends = [0, *(span.end for span in spans)]
    starts = [*(span.start for span in spans), len(text)]
    shown = _joined([text[end:start] for end, start in zip(ends, starts, strict=True)])
    return SplitText(shown, tuple(span.content for span in spans if span.content))


def may_hide(text: str) -> bool:
    """If not, it surely hides nothing. This holds for its JSON too."""
    return ANY_SIGN.search(text) is not None


def hidden_spans(text: str) -> Iterator[HiddenSpan]:
    """In order, and never overlapping."""
    at = 0
    front = FRONT_MATTER.match(text)
    if front and (PROPERTY.search(front["body"]) or not front["body"].strip()):
        at = front.end()
        yield HiddenSpan(0, at, front["body"].strip())
    link_end: HiddenSpan | None = None  # What closes the link whose words are being read.
    fences_close = True
    while True:
        mark = MARK.search(text, at)
        if link_end and (mark is None or mark.start() >= link_end.start):
            if at <= link_end.start:
                yield link_end
                at = link_end.end
            link_end = None
            if mark is None or mark.start() < at:
                continue
        if mark is None:
            return
        at = mark.end()
        if mark["fence"]:
            closing = _closing_fence(text, mark) if fences_close else None
            fences_close = closing is not None
            at = closing or mark.end("fence")
        elif link := next((name for name in LINKS if mark[name]), None):
            yield HiddenSpan(mark.start(), at, mark[link].rstrip("\\").strip())
            link_end = HiddenSpan(*mark.span(f"{link}_end"), "")
        elif span := _opened_by(text, mark):
            yield span
            at = span.end


def _closing_fence(text: str, mark: re.Match[str]) -> int | None:
    fence = re.compile(rf"^ {{0,3}}{mark['fence']}{mark['fence'][0]}*+[ \t\r]*+$", re.MULTILINE)
    closing = fence.search(text, mark.end())
    return closing.end() if closing else None


def _opened_by(text: str, mark: re.Match[str]) -> HiddenSpan | None:
    if mark["comment"]:
        return _up_to(COMMENT_ENDS.get(mark["comment"].lower(), TEMPLATE_COMMENT_END), text, mark)
    if name := mark["shortcode"]:
        return _up_to(rf"(?i)\{{(?:\{{[<%] *+/ ?|%-? *+end){name} *+-?[>%]\}}\}}?", text, mark)
    if mark["indented"] is not None:
        return HiddenSpan(*mark.span(), mark["indented"].strip())
    if mark["box"] or mark["braces"]:
        return _box(text, mark)
    if mark["remark"] is not None:
        return HiddenSpan(*mark.span(), mark["remark"].strip().strip("()\"'"))
    if mark["callout"]:
        return HiddenSpan(*mark.span(), re.sub(r"(?m)^[> ]+", "", mark["callout"]).strip())
    if mark["embed"]:
        return HiddenSpan(*mark.span(), mark["embed"].strip())
    if mark["tag"] and _is_secret(mark["tag"].lower(), mark["attributes"].lower()):
        return _element(text, mark)
    return None


def _up_to(closing: str, text: str, mark: re.Match[str]) -> HiddenSpan:
    inner_end, end = _end_of(closing, text, mark.end())
    return HiddenSpan(mark.start(), end, text[mark.end() : inner_end].strip())


def _end_of(closing: str, text: str, at: int) -> tuple[int, int]:
    found = re.compile(closing).search(text, at)
    return found.span() if found else (len(text), len(text))


def _box(text: str, mark: re.Match[str]) -> HiddenSpan:
    """Homebrewery's `{{secret`, `:::secret` or an admonition, past the boxes that it contains."""
    edges = BRACES
    if line := mark["box"]:
        edges = re.compile(rf"^[ \t]*+{line}{line[0]}*+[ \t]*+(?P<opens>\S)?", re.MULTILINE)
    depth = 1
    for edge in edges.finditer(text, mark.end()):
        depth += 1 if edge["opens"] else -1
        if not depth:
            return HiddenSpan(mark.start(), edge.end(), text[mark.end() : edge.start()].strip())
    return HiddenSpan(mark.start(), len(text), text[mark.end() :].strip())


def _is_secret(tag: str, written: str) -> bool:
    attributes = {name: "".join(value) for name, *value in ATTRIBUTE.findall(written)}
    return bool(
        any(map(SECRET_CLASS.fullmatch, [tag, *attributes.get("class", "").split()]))
        or "hidden" in attributes
        or attributes.get("data-visibility") in {"gm", "owner", "none"}
        or INVISIBLE.search(attributes.get("style", ""))
    )


def _element(text: str, mark: re.Match[str]) -> HiddenSpan:
    """Up to its own closing tag, past those of the same name that it contains."""
    name, depth = mark["tag"].lower(), 1
    at = inside = mark.end("attributes") + 1
    if name in EMPTY_TAGS:
        return HiddenSpan(mark.start(), inside, "")
    while tag := TAG.search(text, at):
        at = tag.end()
        if not tag["name"]:
            at = _end_of("-->", text, at)[1]
        elif tag["name"].lower() == name:
            depth += -1 if tag["slash"] else 1
            if not depth:
                return HiddenSpan(mark.start(), at, text[inside : tag.start()].strip())
    return HiddenSpan(mark.start(), len(text), text[inside:].strip())


def _joined(pieces: list[str]) -> str:
    """The text around the hidden parts, without the gaps that they leave."""
    kept: list[str] = []
    spaces = ""  # Those before the hidden part. They are kept if a word follows at once.
    for number, piece in enumerate(pieces):
        if number:
            rest = piece.lstrip(" \t")
            starts_line = not kept or kept[-1].endswith("\n")
            if rest.startswith(("\n", "\r\n")):
                piece, spaces = rest, ""
                if starts_line:
                    piece = piece.partition("\n")[2]
                    if "".join(kept[-2:])[-3:].replace("\r", "").endswith("\n\n"):
                        piece = piece.lstrip("\r\n")
            elif starts_line or spaces:
                piece = rest
                spaces = "" if rest.startswith((".", ",", ")")) else spaces
        if words := piece.rstrip(" \t"):
            kept.append(spaces + words)
            spaces = ""
        spaces += piece[len(words) :]
    return "".join(kept).rstrip().lstrip("\r\n")
