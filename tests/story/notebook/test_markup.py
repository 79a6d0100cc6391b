import pytest

from campaign.story.notebook.markup import as_html, picture_keys
from tests.cast import soup


def page(text):
    return soup(as_html(text, {"abc": (40, 30)}, "note/picture/"))


@pytest.mark.parametrize(
    "html", ["<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "<b style=x>a</b>"]
)
def test_html_stays_text(html):
    assert [(tag.name, tag.get_text()) for tag in page(html).find_all()] == [("p", html)]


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


@pytest.mark.parametrize(
    "source", ["https://example.org/a.png", "data:image/png;base64,AAAA", "portrait/1", "picture-x"]
)
def test_only_uploaded_pictures_are_fetched(source):
    shown = page(f"![The map]({source})")
    assert (shown.img, "The map" in shown.get_text()) == (None, True)


def test_a_picture_leads_to_its_full_size():
    link = page('![A "map"](picture-abc)').a
    assert link["href"] == "note/picture/abc"
    assert (link.img["src"], link.img["alt"]) == ("note/picture/abc?small", 'A "map"')


def test_a_picture_that_is_only_named_is_not_displayed():
    assert picture_keys("![](picture-a) `![](picture-b)` [c](picture-c) picture-d") == {"a"}


def test_a_table_is_aligned_without_a_style_attribute():
    cells = page("|a|b|\n|-|-:|\n|1|2|").select("td")
    assert [(cell.get_text(), cell.attrs) for cell in cells] == [
        ("1", {}),
        ("2", {"class": ["right"]}),
    ]


def test_a_cited_address_is_not_multiplied():
    text = f"[a]: https://example.org/{'x' * 2000}\n\n{'[a]' * 1000}"
    assert len(as_html(text, {}, "")) < 2 * len(text)


@pytest.mark.parametrize("marks", ["> ", "- ", "> 1. "])
def test_text_nested_past_the_limit_is_still_shown(marks):
    text = page(f"{marks * 30}deep\n\nafter").get_text()
    assert text.split()[-2:] == ["deep", "after"]
