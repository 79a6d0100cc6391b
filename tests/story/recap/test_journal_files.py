import csv
import io
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from campaign.story.recap.escaping import markdown_line, spreadsheet_cell
from tests.cast import soup
from tests.table.planted import CONFIDED, plant_secrets

FORMULAS = [
    "=1+1",
    "+1",
    "-1",
    "@SUM(A1)",
    "  =1",
    "\u00a0=1",
    "＝1",
    "＋1",
    "－1",
    "＠a",
    "\u200b=1",
]


def fetch(person, name, language="en", **query):
    return person.client.get(person.home + name, query, headers={"Accept-Language": language})


def text_of(*args, **query):
    return fetch(*args, **query).getvalue().decode()


def rows(text, delimiter):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


@pytest.mark.parametrize("name", ["journal.md", "journal.csv"])
def test_each_seat_gets_what_it_may_read(table, name):
    secrets = plant_secrets(table)
    table.gm.does("undo", entry=table.gm.does("say", text="Canary slip")["seq"])
    own, shared = text_of(table.maelle, name), text_of(table.gm, name, version="players")
    assert [each for each in secrets if each in own + shared] == []
    assert CONFIDED in own
    assert CONFIDED not in shared + text_of(table.ilan, name, version="gm")
    assert "Canary slip" in text_of(table.gm, name)


@pytest.mark.parametrize(
    ("language", "delimiter", "title"), [("en", ",", "Ilan writes"), ("fr", ";", "Ilan écrit")]
)
def test_the_csv_suits_the_excel_of_its_language(table, language, delimiter, title):
    table.gm.does("say", text="Not counted", audience="gm")
    table.ilan.does("say", text='Été; "oui",\nnon')
    number = sum(not entry["quiet"] for entry in table.ilan.journal())
    table.campaign.entries.update(created_at="2025-07-01T22:30:00Z")
    text = text_of(table.ilan, "journal.csv", language, zone="Europe/Paris")
    assert text[0] == "\ufeff"
    expected = [str(number), "2025-07-02 00:30:00", title, 'Été; "oui",\nnon', "", "", ""]
    assert rows(text, delimiter)[-1] == expected


@pytest.mark.parametrize("formula", [*FORMULAS, "\tx", "\rx"])
def test_a_formula_gets_an_apostrophe(formula):
    assert spreadsheet_cell(formula, ",") == f"'{formula}"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_cell_is_a_formula_even_in_the_other_excel(table, language):
    table.ilan.does("edit_sheet", creature=table.id("Ilan"), name="=cmd|x")
    for text in (*FORMULAS, "a;=1,=2\n=3", 'a";"=1","=2'):
        table.ilan.does("say", text=text)
    text = text_of(table.gm, "journal.csv", language)
    cells = [cell for delimiter in ",;" for row in rows(text, delimiter) for cell in row]
    assert "'=1+1" in cells
    assert [c for c in cells if unicodedata.normalize("NFKC", c).strip()[:1] in set("=+-@")] == []


@settings(derandomize=True, max_examples=300, database=None)
@given(st.text("ab1 .)#*_`~[]()<>!&;|\\-+=:/", min_size=1).map(str.strip).filter(bool))
def test_markdown_reads_back_as_it_was_typed(typed):
    page = soup(MarkdownIt("commonmark").enable("strikethrough").render(markdown_line(typed)))
    assert [(tag.name, tag.get_text()) for tag in page.find_all()] == [("p", typed)]


def test_a_message_of_several_lines_stays_in_its_quotation(table):
    lines = ["# Title", "<script>x</script>", "![a](https://example.org)", "---", "1. one"]
    table.ilan.does("say", text="\n".join(lines))
    page = soup(MarkdownIt("commonmark").render(text_of(table.ilan, "journal.md")))
    assert list(page.select("li > blockquote")[-1].stripped_strings) == lines


def test_every_page_of_a_long_journal_is_sent_once(table, monkeypatch):
    monkeypatch.setattr("campaign.story.recap.journal_files.PAGE", 3)
    for number in range(10):
        table.ilan.does("say", text=f"Line {number}")
    said = [row[3] for row in rows(text_of(table.ilan, "journal.csv"), ",")[-10:]]
    assert said == [f"Line {number}" for number in range(10)]


def test_the_file_s_name_is_harmless(table):
    table.gm.does("rename_campaign", name='../Été"; x=<b>')
    disposition = fetch(table.gm, "journal.csv")["Content-Disposition"]
    assert disposition.startswith('attachment; filename="ete-xb-journal-with-secrets-2')
