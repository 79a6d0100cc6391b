"""A text's lines, once what its writer hid can no longer be cut in two by a line or a cell."""

import re
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaign.content.files.errors import listed
from campaign.library.importers.limits import LONGEST_MARKDOWN_LINE
from rules.hidden_text import hidden_spans, split_hidden
from rules.table_text import as_hidden

RULE = re.compile(r"^(?=.*\|)(?=.*-)[-:|+> \t]+$", re.MULTILINE)  # Under a table's headings.
TABLE_ROW = re.compile(r"^[> \t]*+\|.*", re.MULTILINE)
BARE_PIPE = re.compile(r"(?<!\\)\|")
JOINED = "\0"  # Stands for a line break that was removed, so that lines keep their numbers.


@dataclass
class Source:
    lines: list[tuple[int, str]] = field(default_factory=list)  # With their numbers in the file.
    front_matter: str = ""
    left_out: list[int] = field(default_factory=list)  # Lines that were wholly hidden.

    @property
    def remarks(self) -> list[str]:
        cause = _("Lines left out, as comments: %s.")
        return [cause % listed(self.left_out)] if self.left_out else []


def source_of(text: str, *, is_markdown: bool) -> Source:
    source, text = Source(), text.replace(JOINED, "")
    if is_markdown:
        # Row by row first, or a comment that is never closed would take the rows below it.
        text = TABLE_ROW.sub(lambda row: _folded(row[0], is_markdown=True), text)
    first = next(hidden_spans(text), None)
    if first and not first.start and text.lstrip().startswith(("---", "+++")):
        source.front_matter = first.content
        text = "\n" * text.count("\n", 0, first.end) + text[first.end :]
    number = 1
    for written in _folded(text, is_markdown=is_markdown).split("\n"):
        line, (shown, hidden) = written.replace(JOINED, ""), split_hidden(written)
        above = source.lines[-1][1] if source.lines else ""
        if not hidden or shown.strip(f"> \t{JOINED}"):
            source.lines.append((number, line))
        elif line[0].isspace() and _can_go_on(above):
            source.lines[-1] = (source.lines[-1][0], f"{above} {line.strip()}")
        else:
            source.left_out.append(number)
        number += 1 + written.count(JOINED)
    return source


def _can_go_on(line: str) -> bool:
    return len(line) < LONGEST_MARKDOWN_LINE and bool(line.strip()) and not TABLE_ROW.match(line)


def _folded(text: str, *, is_markdown: bool) -> str:
    """Each hidden part on one line, and in Markdown with no pipe that would end a cell."""
    parts, done = [], 0
    for start, end, content in hidden_spans(text):
        written = text[start:end]
        is_callout = written.lstrip().startswith(">")
        if is_callout and RULE.search(written):
            continue  # A table that the GM keeps in a secret callout is still a table.
        is_unclosed = end == len(text) and not written.endswith(("%%", ">", "]", "}"))
        if content and ("\n" in written or is_callout or is_unclosed):
            indent = written[: len(written) - len(written.lstrip(" "))]
            words = as_hidden(" ".join(content.rstrip("| ").split()))
            written = indent + words + JOINED * written.count("\n")
        parts += [text[done:start], BARE_PIPE.sub(r"\\|", written) if is_markdown else written]
        done = end
    return "".join(parts) + text[done:]
