"""The words of a passage without its Markdown, and the form in which patterns look at them."""

import html
import re
import unicodedata
from bisect import bisect_left
from functools import cached_property, lru_cache

from rules.adventure.traced import CLOSE, CODE, OPEN, PICTURE, SECRET, Traced

ADDRESS = r"(?:[^()\n]|\([^()\n]*+\))*+"  # What stands between the parentheses of a link.
WEB_LINK = re.compile(
    rf"(?<!\\)\[(?P<words>[^\[\]]*+)\]\((?P<address>(?:https?|mailto):{ADDRESS})\)"
)
MARKUP = re.compile(
    rf"""(?=[\\&*_`~{OPEN}{CLOSE}#>])(?:
      \\(?P<escaped>[!-/:-@\[-`{{-~\n])
    | (?P<entity>&\#?\w{{1,30}};)
    | (?P<kept> (?<=[0-9])\*(?=[0-9]) | (?<=[ ])\*(?=[ ]) | (?<=[^\W_])_++(?=[^\W_]) )
    | [*_`{OPEN}{CLOSE}]++ | ~~ | ^\#{{1,6}}[ ] | ^(?:>[ ])++ )""",
    re.VERBOSE | re.MULTILINE,
)
# A pasted page breaks words at its margin, and some systems write an accent apart from its letter.
BREAKS_IN_WORDS = re.compile(r"-(?<=[a-zà-ÿ]-)\n(?=[a-zà-ÿ])|[\u0300-\u036f\u00ad\u200b\u2060]")
STAND_INS = re.compile(f"[{SECRET}{PICTURE}{CODE}]")
SENTENCE_END = re.compile(r"[.!?…](?<!\bvs\.)(?<!\bv\.)(?<!\bft\.)(?<!\bdiff\.)(?=[\s\"»”)]|$)")
CELL = re.compile(r"[^|\n]++")
NOT_PLAIN = re.compile(r"[^\n -~]++")
LONGEST_SENTENCE = 300  # Context is looked for no further, which keeps the cost linear.


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = unicodedata.normalize("NFKD", chr(code).lower())[0]
        if code < 0x2100:
            self[code] = letter
        return letter


_FOLDING = _Folding(str.maketrans(dict(zip("’‘ʼ−–—‑‐×\t", "'''-----x ", strict=True))))


def folded(text: str) -> str:
    """In lower case, with no accents and one kind of space, dash and apostrophe. As long."""
    lowered = text.lower()
    if text.isascii() and text.isprintable():
        return lowered
    if len(lowered) != len(text):
        return text.translate(_FOLDING)
    return NOT_PLAIN.sub(lambda it: it[0].translate(_FOLDING), lowered)


def plain(body: Traced) -> Traced:
    """Secrets and pictures keep their stand-ins, so that no phrase runs across one."""
    return without_web_links(body).sub(MARKUP, _unmarked)


def without_web_links(body: Traced) -> Traced:
    return body.sub(WEB_LINK, lambda it: body.group(it, "words")) if "](" in body.text else body


def words_of(body: Traced) -> str:
    """On one line."""
    return _words_of(body.text)


@lru_cache(maxsize=8)  # Several tests in a row ask for those of one block.
def _words_of(text: str) -> str:
    text = WEB_LINK.sub(r"\g<words>", text) if "](" in text else text
    return " ".join(STAND_INS.sub("", MARKUP.sub(_unmarked, text)).split())


def _unmarked(match: re.Match[str]) -> str:
    if match["entity"]:
        return html.unescape(match["entity"])
    return match["escaped"] or match["kept"] or ""


class Prose:
    """A passage as the recognisers search it. `written` and `text` have the same indexes."""

    def __init__(self, body: Traced) -> None:
        self.body = body
        self.traced = plain(body).sub(BREAKS_IN_WORDS, "")
        self.written = self.traced.text
        self.text = folded(self.written)
        self.has_digits = bool(re.search("[0-9]", self.text))

    def words(self, first: int, last: int) -> str:
        return " ".join(self.written[first:last].split())

    def rows(self) -> list[list[re.Match[str]]]:
        """The cells of a table, as written."""
        lines = re.finditer(".+", self.written)
        return [list(CELL.finditer(self.written, *line.span())) for line in lines]

    def before(self, index: int, most: int = LONGEST_SENTENCE) -> str:
        """From the start of its sentence."""
        at = bisect_left(self._stops, index)
        return self.text[max(self._stops[at - 1] + 1 if at else 0, index - most) : index]

    def after(self, index: int, sentences: int = 1) -> str:
        at = bisect_left(self._stops, index) + sentences - 1
        end = self._stops[at] if at < len(self._stops) else len(self.text)
        return self.text[index : min(end, index + LONGEST_SENTENCE)]

    @cached_property
    def _stops(self) -> list[int]:
        return [stop.start() for stop in SENTENCE_END.finditer(self.text)]


def any_of(words: str) -> str:
    """A pattern for one of the expressions between commas, whatever spaces are inside it."""
    listed = sorted((each.strip() for each in words.split(",")), key=len, reverse=True)
    return "(?:" + "|".join(r"\s++".join(map(re.escape, each.split())) for each in listed) + ")"
