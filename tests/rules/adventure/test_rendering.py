import pytest

from rules.adventure import pictures_in, public_html
from tests.cast import soup
from tests.rules.adventure.reading import html


def page(text):
    return soup(public_html(text, lambda picture: f"<img alt='{picture.target}'>"))


def test_a_button_takes_the_place_of_its_words_whatever_markup_crosses_them():
    text = (
        "*Six* **wolves howl**: [DC 12](https://a.org) Stealth, see [this](https://b.org).%%1d4%%"
    )
    shown = soup(html(text))
    assert [it.text for it in shown.select("button")] == ["Six wolves", "DC 12 Stealth", "1d4"]
    assert shown.get_text().strip() == "Six wolves howl: DC 12 Stealth, see this.1d4"
    assert [it["href"] for it in shown.select("a")] == ["https://b.org"]
    assert shown.select_one("span[hidden] button").text == "1d4"


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)",
        "<svg onload=alert(1)>",
        '<b onclick="alert(1)">a</b>',
        '[a](https://a.org "x %%<svg>%% DC 12 Stealth")',
        "<a href='javascript:alert(1)'>a</a>",
        '<a href="https://a.org/&quot; onclick=&quot;alert(1)">a</a>',
        "```x %%a%%\n<svg>\n```",
        "\ufde0" + "0 ⁅\ufde0" + "0⁆ \ufde1" + "0\ufde2",
    ],
)
def test_a_text_runs_nothing(text):
    for shown in (soup(html(text)), page(text)):
        assert shown.select("script, svg, [onclick], [href^=java]") == []


@pytest.mark.parametrize("text", ["<script>alert(1)</script>", "<img src=x onerror=alert(1)>"])
def test_html_stays_text_for_players(text):
    assert [(tag.name, tag.get_text()) for tag in page(text).find_all()] == [("p", text)]


@pytest.mark.parametrize(
    "address",
    ["javascript:alert(1)", "JaVa&#115;cript:x", "data:text/html,x", "/sign-out", "//a.b"],
)
def test_only_web_addresses_are_links(address):
    assert page(f"[a]({address})").select("[href]") == []


def test_a_link_opens_apart_and_tells_nothing():
    assert page("[a](https://example.org)").a.attrs == {
        "href": "https://example.org",
        "target": "_blank",
        "rel": ["noopener", "noreferrer"],
    }


def test_a_picture_that_is_hidden_or_only_named_is_not_drawn():
    text = "![](a) `![](b)` [c](c) %%![](d)%%"
    assert (
        [it.target for it in pictures_in(text)] == [it["alt"] for it in page(text)("img")] == ["a"]
    )
    assert "img" not in public_html("![a](https://example.org/a.png)")


def test_a_handout_keeps_its_shape():
    shown = page("# A\n> [!quote] B\n> [[C]]\n\nd\ne\n\n|a|b|\n|-|-:|\n|1|2|")
    assert [shown.h3.text, shown.strong.text, shown.blockquote.text.split()] == [
        "A",
        "B",
        ["B", "C"],
    ]
    assert len(shown("br")) == 2
    assert [cell.attrs for cell in shown("td")] == [{}, {"class": ["right"]}]


@pytest.mark.parametrize(
    "text",
    [
        f"[a]: https://example.org/{'x' * 2000}\n\n{'[a]' * 1000}",
        "|a" * 200 + "\n" + "|-" * 200 + "\n" + "row\n" * 200,
    ],
    ids=["address", "cells"],
)
def test_a_page_is_not_much_longer_than_its_text(text):
    assert len(public_html(text)) < 3 * len(text)


@pytest.mark.parametrize("marks", ["> ", "- ", "> 1. "])
def test_text_nested_past_the_limit_is_still_shown(marks):
    text = f"{marks * 30}deep\n\nafter"
    for shown in (page(text), soup(html(text))):
        assert shown.get_text().split()[-2:] == ["deep", "after"]
