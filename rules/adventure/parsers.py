"""markdown-it, set up as every part of the reader needs it."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph

MOST_LEVELS = 20


def parser() -> MarkdownIt:
    """It leaves HTML as text, and keeps a line break, as in a letter or a song."""
    markdown = MarkdownIt("js-default", {"breaks": True, "maxNesting": MOST_LEVELS})
    markdown.block.ruler.before("blockquote", "too_deep", _too_deep)
    # Indented notes are not code. One long address, cited thousands of times, would make megabytes.
    return markdown.disable(["code", "reference"])


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read as plain lines. At its own limit the parser would drop them, and a list takes two."""
    return state.level >= MOST_LEVELS - 2 and paragraph(state, start, end, silent)
