"""HTML, Homebrewery's braces and other marks of layout, turned into Markdown or left out."""

import re
from dataclasses import dataclass

from rules.adventure.aloud_words import ALOUD_BOX, DESCRIPTIVE_BOX
from rules.adventure.phrases import Link
from rules.adventure.plain import words_of
from rules.adventure.references import LITERAL, WEB, Found, marked, picture_at, target_of
from rules.adventure.traced import BOX, Edit, Traced, joined
from rules.hidden_text import ATTRIBUTE, ATTRIBUTES

BLOCK_TAGS = (
    "p|div|section|aside|article|blockquote|details|figure|center|main|header|footer|body"
    "|read-?aloud|boxed-?text"
)
BREAK_TAGS = "hr|figcaption|caption|dl|dt|dd|pre|html|table|tr"
QUIET_TAGS = (
    "span|u|s|del|ins|mark|small|big|sub|sup|font|code|kbd|abbr|cite|q|a|link|meta|head|title"
    "|thead|tbody|tfoot|colgroup|col|td|th|iframe|audio|video|source|picture|input|label"
)
STYLE = r"""(?:"[^"\n]*+"|[^\s{}"])"""
LAYOUT = re.compile(
    rf"""(?=[\\`<{{}}^=]|^|[ ]<|(?<=\*\*))(?:
      ^[ \t]*+(?:\\(?:page|column|newpage)\w*+(?:[ ]?\{{[^{{}}\n]*+\}})?|§§§.*+|@=++
        |\[_?TOC_?\]|:{{1,2}}+)[ \t]*+$
    | ^[ \t]*+:{{3,}}+[ ]*+\{{?\.?(?P<colons>[\w-]*+)\}}?(?P<title>.*+)
    | ^[ \t]*+(?P<bullet>[•●▪◦])[ \t]*+
    | (?P<literal>{LITERAL})
    | <style\b[^<>]*+>[^<]*+</style> | <script\b(?:[^<]|<(?!/?script))*+</script>
    | <!doctype[^<>]*+>
    | (?P<table><table\b(?:[^<]|<(?!/?table))*+</table>)
    | <a\s(?P<anchor>{ATTRIBUTES})>(?P<words>(?:[^<]|<(?!/?a\b))*+)</a>
    | <li\b{ATTRIBUTES}>\s*+(?:<p\b{ATTRIBUTES}>\s*+)? (?P<item>)
    | (?P<before>[ ](?=</(?:b|strong|i|em)>))?
      <(?P<slash>/?)(?P<tag>{BLOCK_TAGS}|{BREAK_TAGS}|{QUIET_TAGS}|h[1-6]|summary|b|strong|i|em|br
        |img|ul|ol|li)(?P<attributes>(?:[\s/]{ATTRIBUTES})?)>(?P<after>\s*+)
    | \{{\{{(?:pageNumber|footnote|watermark)\b[^{{}}]*+\}}\}}
    | \{{(?:\{{[<%]|%-?)[ ]*+(?P<ends>/[ ]?|end)?(?P<shortcode>[\w-]*+)
      (?P<arguments>[^{{}}\n]*+)\}}\}}?
    | \{{\{{(?P<braces>{STYLE}*+)[ ]? | (?P<unbrace>\}}\}})
    | \{{(?::[^{{}}\n]*+|[.\#][a-z][\w .\#-]*+|(?:[\w-]++,)*+[a-z-]++[:=]{STYLE}++)\}}
    | (?<![^\s|])\^[a-z0-9-]++[ ]*+$
    | (?<=\*\*)[ ]*+::(?=[ ])
    | ==(?P<highlight>[^=\s][^=\n]*+)==
    )""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
TABLE_PART = re.compile(
    rf"<(?P<tag>/?(?:t\w++|p|div|br|ul|ol|li|h\d|col\w*+|caption))\b{ATTRIBUTES}>|\s++|\|",
    re.IGNORECASE,
)
BOXES = {
    "aloud": ALOUD_BOX.pattern.replace("|read|", "|"),  # Unlike "read-more".
    "descriptive": DESCRIPTIVE_BOX.pattern,
    "stats": r"monster|stat-?block|monstre",
    "quote": "blockquote",
    "citation": "quote|cite",
    "note": r"note|aside|details|sidebar|tip|warning|info|danger|important|caution|advice",
}
BOX_KIND = re.compile("|".join(rf"\b(?P<{kind}>{names})\b" for kind, names in BOXES.items()))
MOST_BOXES = 4  # One inside another.


@dataclass
class _Opened:
    edit: int  # It is written once its end is found: a box that never ends is none.
    kind: str
    title: Traced | str


def without_layout(text: Traced, found: Found) -> Traced:
    return _Rewriter(text, found).rewritten()


class _Rewriter:
    def __init__(self, text: Traced, found: Found) -> None:
        self.text, self.found = text, found
        self.edits: list[Edit] = []
        self.opened: dict[str, list[_Opened]] = {}  # By what closes them.
        self.boxes = 0
        self.lists: list[int | None] = []  # The last number of each, if it has numbers.

    def rewritten(self) -> Traced:
        for match in LAYOUT.finditer(self.text.text):
            self.edits.append((*match.span(), self._instead(match)))
        return self.text.edited(self.edits)

    def _instead(self, match: re.Match[str]) -> str | Traced | None:
        text = self.text
        if match["literal"]:
            return None
        if match["tag"]:
            return self._tag(match)
        if match["shortcode"] is not None:
            return self._shortcode(match)
        if match["braces"] is not None:
            return self._open("}}", match["braces"], "")
        if match["unbrace"]:
            return self._close("}}", "")
        if match["colons"]:
            return self._open(":::", match["colons"], "\n", text.group(match, "title").strip())
        if match["colons"] is not None:
            return self._close(":::", "\n") if not match["title"].strip() else None
        if match["table"]:
            return self._table(text.group(match))
        if match["anchor"]:
            return self._anchor(match)
        if match["item"] is not None:
            return self._item()
        if match["highlight"]:
            return joined(["**", without_layout(text.group(match, "highlight"), self.found), "**"])
        return "- " if match["bullet"] else ""

    def _open(
        self, closer: str, classes: str, plain: str, title: Traced | str = ""
    ) -> str | Traced:
        box = BOX_KIND.search(classes.lower()) if self.boxes < MOST_BOXES else None
        kind = (box.lastgroup or "") if box else ""
        self.boxes += bool(kind)
        self.opened.setdefault(closer, []).append(_Opened(len(self.edits), kind, title))
        return joined([plain, title, plain]) if title else plain

    def _close(self, closer: str, plain: str) -> str:
        opened = self.opened[closer].pop() if self.opened.get(closer) else None
        if not (opened and opened.kind):
            return plain
        self.boxes -= 1
        line = BOX * (3 + MOST_BOXES - self.boxes)  # An outer box needs a longer line.
        first, last, _plain = self.edits[opened.edit]
        head = self.text.instead(first, first + 1, f"\n\n{line}{opened.kind}\n")
        title = ["###### ", opened.title, "\n"] if opened.title else []
        self.edits[opened.edit] = first, last, joined([head, *title])
        return f"\n\n{line}\n\n"

    def _shortcode(self, match: re.Match[str]) -> str | Traced:
        """Hugo's `{{< name >}}` and Jekyll's `{% name %}`."""
        name, arguments, whole = (
            match["shortcode"].lower(),
            match["arguments"],
            self.text.group(match),
        )
        if match["ends"]:
            return self._close(f"%{name}", "")
        if name in ("figure", "img", "image") and (source := _attribute(arguments, "src")):
            return picture_at(whole, source, _attribute(arguments, "caption"), self.found)
        title = whole.instead(1, len(whole), _attribute(arguments, "title"))
        return self._open(f"%{name}", name, "", title)

    def _tag(self, match: re.Match[str]) -> str | Traced:
        tag, closes, after = match["tag"].lower(), bool(match["slash"]), match["after"]
        if re.fullmatch(BLOCK_TAGS, tag):
            classes = f"{_attribute(match['attributes'], 'class')} {tag}"
            return self._close(tag, "\n\n") if closes else self._open(tag, classes, "\n\n")
        if tag in ("b", "strong", "i", "em"):
            stars = "*" if tag in ("i", "em") else "**"
            return f"{stars}{match['before'] or ''}{after}" if closes else f"{after}{stars}"
        if tag == "summary" or re.fullmatch(r"h\d", tag):
            return "\n\n" if closes else f"\n\n{'#' * int(tag[1] if tag[0] == 'h' else 6)} "
        if tag in ("ul", "ol"):
            self.lists = (
                self.lists[:-1] if closes else [*self.lists[:8], 0 if tag == "ol" else None]
            )
            return "\n\n"
        if tag == "img":
            whole = self.text[match.start() : match.start("after")]
            source, caption = (_attribute(match["attributes"], name) for name in ("src", "alt"))
            return picture_at(whole, source, caption, self.found) + after
        if tag == "br":
            line = self.text.text[max(0, match.start() - 2000) : match.start()].rpartition("\n")[2]
            return after or (" " if line.lstrip("> ").startswith("|") else "\n")
        return "\n\n" if re.fullmatch(f"{BREAK_TAGS}|li", tag) else after

    def _item(self) -> str:
        indent, number = "    " * (len(self.lists) - 1), self.lists[-1] if self.lists else None
        if number is None:
            return f"\n{indent}- "
        self.lists[-1] = number + 1
        return f"\n{indent}{number + 1}. "

    def _anchor(self, match: re.Match[str]) -> Traced:
        whole, address = self.text.group(match), _attribute(match["anchor"], "href")
        words = without_layout(self.text.group(match, "words"), self.found)
        if not address or not (label := words_of(words)):
            return words
        if WEB.match(address):
            return joined(["[", words, f"]({re.sub(r'[()]', '', address)})"])
        start, end = whole.span(0, len(whole))
        self.found[start] = Link(start=start, end=end, words=label, target=target_of(address))
        return marked(whole, words)

    def _table(self, table: Traced) -> Traced:
        parts = {"tr": "\n|", "/td": "|", "/th": "|"}

        def part(match: re.Match[str]) -> str:
            return "\\|" if match[0] == "|" else parts.get((match["tag"] or "").lower(), " ")

        return joined(["\n\n", without_layout(table.sub(TABLE_PART, part), self.found), "\n\n"])


def _attribute(attributes: str, name: str) -> str:
    found = (value for key, *value in ATTRIBUTE.findall(attributes) if key.lower() == name)
    return "".join(next(found, ""))
