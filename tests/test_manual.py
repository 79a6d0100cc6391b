"""The READMEs and docs lead somewhere, and name what the screens really show."""

import re
from functools import cache
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from config import translations
from tests.daphne_server import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
# On these pages, bold marks a term, a required field or a missed target.
NO_LABELS = {"architecture", "extending", "packs", "rules", "speed"}


def each_page(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@cache
def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def spans(page):
    return [span for block in blocks(page) for span in block.children or []]


def anchors(page):
    """As GitHub makes them."""
    titles = (b.content for a, b in pairwise(blocks(page)) if a.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def targets(page):
    """The file and the anchor of each relative link and picture."""
    for span in spans(page):
        address = span.attrs.get("href") or span.attrs.get("src")
        if address and not (url := urlsplit(address)).scheme:
            path = (page.parent / unquote(url.path)).resolve() if url.path else page
            yield path, unquote(url.fragment)


def labels(page):
    bold = (text.content for mark, text in pairwise(spans(page)) if mark.type == "strong_open")
    # A label such as "+ 1 h" is put together from a value.
    return {label for path in bold for label in path.split(" → ") if not label.startswith("+ ")}


@cache
def on_screens(language):
    """Messages and templates' bare texts, whole and as far as their first punctuation."""
    catalog = translations.read_catalog(translations.catalog_path(ROOT, "fr"), "fr")
    texts = [m.string if language == "fr" else m.id for m in catalog if not m.pluralizable]
    for template in ROOT.glob("templates/**/*.html"):
        texts += re.findall(r"[>}]([^<>{}]+)[<{]", template.read_text(encoding="utf-8"))
    texts = [" ".join(text.split()) for text in texts]
    return {*texts, *(re.split(r" ?[,:]", text)[0] for text in texts)}


@each_page(PAGES)
def test_links_anchors_and_pictures_resolve(page):
    broken = [
        f"{path.name}#{anchor}"
        for path, anchor in targets(page)
        if not path.is_file() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert set(PAGES) - {path for path, _ in targets(ROOT / "README.md")} == {ROOT / "README.md"}
    shown = {path for page in PAGES for path, _ in targets(page)}
    assert set(ROOT.glob("docs/pictures/*")) - shown == set()


@each_page([page for page in PAGES if page.stem not in NO_LABELS])
def test_bold_labels_are_on_the_screens(page):
    assert labels(page) - on_screens("fr" if page.stem.endswith(".fr") else "en") == set()
