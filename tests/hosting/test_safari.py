"""Styles, scripts and markup keep to what Safari 16.0 has, by MDN's compatibility data."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
STYLES = sorted(ROOT.glob("static/css/*.css"))
SCRIPTS = sorted([*ROOT.glob("static/js/**/*.js"), *ROOT.glob("static/vendor/*.js")])
TEMPLATES = sorted(ROOT.glob("templates/**/*.html"))

# Left out, since a page works without them: scrollbar-*, text-wrap, field-sizing and @page.
LATER_CSS = [
    r"::details-content|:open\b|:popover-open|:user-(in)?valid|:dir\(|:nth-[a-z-]+\([^)]* of ",
    r"@(property|scope|starting-style|view-transition)|@container[^{]*style\(|@media[^{]*[<>]",
    r"\b(color-mix|light-dark|round|mod|anchor)\(|(rgb|hsl|lch|lab)\(from |\dr?lh\b",
    r"&|\{[^{}]*;[^{}]*\{",  # Nested rules.
    r"content-visibility|anchor-name|position-area|transition-behavior|(?<!-)backdrop-filter",
    r"(?<!content: attr\(lang\); )content: [^;}]* / \"",  # Alternative text, with no fallback.
    r"(?<!end; )justify-content: safe|align-\w+: safe",
]
LATER_JS = [
    r"\.(toReversed|toSorted|toSpliced|with|groupBy|fromAsync|withResolvers|isWellFormed)\(",
    r"\.(union|intersection|difference|isSubsetOf|isSupersetOf|isDisjointFrom)\(",
    r"\.(checkVisibility|showPopover|hidePopover|togglePopover|requestClose|setHTMLUnsafe)\(",
    r"\b(AbortSignal\.any|URL\.(canParse|parse)|RegExp\.escape|Promise\.try|parseHTMLUnsafe)\(",
    r"requestIdleCallback|CompressionStream|\bscrollend\b|context\.(reset\(|filter =)",
    r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|flatMap|reduce|forEach|toArray)\(",
    r"\(\?<[=!]|\bstatic \{|\bwith \{ ?type",  # Lookbehind, static blocks, import attributes.
]
LATER_HTML = [
    r"<search\b|<details[^>]* name=|\s(popover|popovertarget|commandfor|closedby)\b|importmap"
]


def code_of(path):
    text = path.read_text(encoding="utf-8")
    return re.sub(r"(?s)/\*.*?\*/", "", text) if path in STYLES else text


@pytest.mark.parametrize(
    ("paths", "patterns"),
    [(STYLES, LATER_CSS), (SCRIPTS, LATER_JS), (TEMPLATES, LATER_HTML)],
    ids=["styles", "scripts", "templates"],
)
def test_nothing_needs_a_later_safari(paths, patterns):
    assert paths
    later = re.compile("|".join(patterns))
    assert [(path.name, m[0]) for path in paths for m in later.finditer(code_of(path))] == []


def test_a_backdrop_declares_the_variables_that_it_uses():
    css = "".join(map(code_of, STYLES))
    used = set(re.findall(r"var\((--[\w-]+)", "".join(re.findall(r"::backdrop[^{]*\{[^}]*", css))))
    declared = re.findall(r"(--[\w-]+):", "".join(re.findall(r"(?m)^::backdrop \{[^}]*", css)))
    assert used
    assert used <= set(declared)


def test_user_select_has_its_prefixed_twin():
    for block in re.findall(r"\{[^{}]*user-select[^{}]*", "".join(map(code_of, STYLES))):
        assert "-webkit-user-select" in block
