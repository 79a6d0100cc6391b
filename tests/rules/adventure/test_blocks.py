"""Sections, scenes, blocks, and what is read aloud."""

import re

import pytest

from rules.adventure import cut, read, scene_level
from tests.cast import soup
from tests.rules.adventure.reading import aloud, blocks, html

PROSE = "The road is long, and the night is cold.\n\n"
PASSAGE = "Fog hides the mill."


def test_headings_are_found_however_they_are_written():
    text = (
        f"---\ntitle: x\n---\n# One\n{PROSE}Two\n===\n{PROSE}Three\n---\n{PROSE}**Four**\n{PROSE}"
        f"<h2 id=a>Five</h2><p>a</p>\n\n##Six {{#six}}\n"
        f"Chapitre 7 : la fin\n{PROSE}THE EIGHTH\n{PROSE}"
        f"9. The Ninth\n{PROSE}A sentence above a rule.\n---\n> # Aside\n\n```\n# Code\n```\n"
        "**Loot:**\n\n1. A Rope\n2. A Lamp\n"
    )
    sections = cut(text)
    assert "".join(section.source for section in sections) == text
    assert [(section.level, section.title) for section in sections] == [
        *((1, "One"), (1, "Two"), (2, "Three"), (6, "Four"), (2, "Five"), (2, "Six")),
        *((5, "Chapitre 7 : la fin"), (6, "THE EIGHTH"), (6, "9. The Ninth")),
    ]
    for section in sections:
        assert [it.text for it in read(section.source) if it.level] == [section.title]


def test_a_bold_line_under_a_rule_is_a_heading():
    assert [it.title for it in cut(f"{PROSE}---\n**The Well**\n\n{PROSE}")] == ["", "The Well"]


@pytest.mark.parametrize(
    ("levels", "expected"),
    [("", 1), ("1", 1), ("1222", 2), ("12332333", 3), ("123333444", 3), ("1666", 6), ("22626", 2)],
)
def test_scenes_are_at_a_sensible_level(levels, expected):
    assert scene_level(cut("".join(f"{'#' * int(n)} A\n{PROSE * 9}" for n in levels))) == expected


@pytest.mark.parametrize("unit", [PROSE, "- An item of a very long list\n", PROSE[:-2] * 4 + "\n"])
def test_a_long_run_is_cut_into_short_sections(unit):
    text = unit * (50_000 // len(unit))
    sections = cut(text)
    assert "".join(section.source for section in sections) == text
    assert max(len(section.source) for section in sections) < 13_000


def test_each_paragraph_item_and_picture_is_a_block():
    text = "Intro\n\n- a\n  - b\n\n3. c\n\n![Map](m%201.png)\n\n> [!tip]- Hint\n> d\n> - e\n\n    f"
    assert [(it.kind, it.depth, it.marker, it.aside, it.public) for it in blocks(text)] == [
        ("paragraph", 0, "", False, "Intro"),
        ("item", 1, "•", False, "a"),
        ("item", 2, "•", False, "b"),
        ("item", 1, "3.", False, "c"),
        ("picture", 0, "", False, ""),
        ("heading", 0, "", True, ""),
        ("quote", 0, "", True, "d"),
        ("item", 1, "•", True, "e"),
        ("paragraph", 0, "", False, "f"),
    ]
    assert blocks(text)[4].pictures[0].target == "m 1.png"


def test_a_pasted_page_gets_its_paragraphs_back():
    text = (
        "The miller has not been seen since the flood took the old\n"
        "bridge, and his wheel still turns although the race is\n"
        "dry.\nHis daughter keeps the door barred against all callers and\nsays nothing.\n"
        "• A rope\n• A lamp"
    )
    assert [it.public[-22:] for it in blocks(text)] == [
        *("though the race is dry."[-22:], "lers and says nothing."),
        *("A rope", "A lamp"),
    ]
    assert blocks("Dear Ada,\nCome at dusk.\nAlone.")[0].public.count("\n") == 2


ALOUD = (
    *(
        "> *{}*",
        "> _{}_ %%A lie.%%",
        "> <em>{}</em>",
        "> [!readaloud]\n> {}",
        ">[!Read-Aloud]+ Mill\n>{}",
    ),
    *("> [!boxed] {}", "> [!recite|blue]\n> {}", "> [!quote]\n> {}", "> [!note]- Read aloud\n> {}"),
    *(
        "{{{{descriptive\n{}\n}}}}",
        "{{{{wide,descriptive {}}}}}",
        "<div class='descriptive'>\n{}\n</div>",
    ),
    *(
        '<section class="a read-aloud"><p>{}</p></section>',
        ":::readaloud\n{}\n:::",
        "```ad-quote\n{}\n```",
    ),
    *(
        "Read-aloud: {}",
        "**Read Aloud:** {}",
        "**READ ALOUD**: *{}*",
        "*Read aloud: {}*",
        "Boxed text — {}",
    ),
    *(
        "À lire : {}",
        "**À lire aux joueurs\u00a0:**\n{}",
        "A lire à voix haute :\n\n{}",
        "- Read aloud: {}",
    ),
    *(
        "> **Read aloud:** {}",
        "> **À lire**\n>\n> {}",
        "#### Read aloud\n{}",
        "**Read aloud**\n\n> {}",
    ),
    *("When they arrive, read the following:\n\n> {}", "When they arrive, read aloud: {}"),
    *(
        "Lisez ou paraphrasez ce texte :\n\n{}",
        "📖 **Read aloud (at night):** {}",
        "[Read aloud] {}",
    ),
    *(
        "It is late.\nRead aloud: {}\nGM note: it burns.",
        "Read aloud: {}\nIf the players wait, it lifts.",
    ),
    *("> *{}*\n>\n> The miller is inside.", "> [!readaloud]\n> {}\n> > [!note]\n> > It burns."),
    *("> [!readaloud]\n> {}\n>\n> **MJ :** il brûle.", "Read aloud: {}\n\nThe miller is inside."),
    *('<p class="read-aloud">{}</p>', "Read aloud:\n```\n{}\n```", "À lire : *{}* Il ment."),
    "<blockquote><p><i>{}</i></p></blockquote>",
    *("Read aloud\n{}", "- À lire\n{}", "> **Read aloud**\n> {}", "(Read aloud) {}"),
    *("**The mill (read aloud):** {}", "## Arrivée (à lire)\n{}", "## Read aloud: the mill\n{}"),
    *("### Description\n> {}", "> [!description]\n> {}", "**Description :** *{}*"),
    *("At the gate, read:\n\n{}", "Lisez-leur ceci :\n\n{}", "Décrivez la scène :\n\n> {}"),
    *("```ad-readaloud\ntitle: Mill\n{}\n```", "```readaloud\n{}\n```", "- Read aloud:\n  - {}"),
    *('!!! quote "Mill"\n    {}\n\nHe lies.', "He lies.\n\n> {}\n{{: .read-aloud }}"),
    *("{{{{< boxed >}}}}\n{}\n{{{{< /boxed >}}}}", "{{% readaloud %}}{}{{% endreadaloud %}}"),
    *("<ReadAloud>{}</ReadAloud>", "Narrateur : {}"),
    "> [!readaloud]\n> {}\n>\n> The players can then go north.",
    "> [!readaloud]\n> {}\n> Si personnages discrets : il dort.",
)
NOT_ALOUD = (
    *(
        "> {}",
        "*{}*",
        "> [!note]\n> *{}*",
        "> *This room is optional.*",
        "> *Les personnages ont le temps.*",
        "> ##### Mill\n> *{}*",
        "> [!quote]\n> ## Mill\n> {}",
    ),
    *(
        "> *Note: {}*",
        "> **GM:** *{}*",
        "> *Note au MJ : {}*",
        "> *If the players wait, it lifts.*",
    ),
    *("> *Si les PJ attendent, il se lève.*", "> *A DC 12 Perception check finds the mill.*"),
    *("> ***Fog.*** It hides the mill.", "> *Fog* hides the *mill*", "> [!quote] GM only\n> {}"),
    *(
        "{{{{note\n{}\n}}}}",
        "{{{{descriptive\n##### Fog\nIt is a rule.\n}}}}",
        "{{{{descriptive\n{}",
    ),
    *("Do not read this aloud:\n\n> {}", "À lire avant de jouer : {}", "> [!secret]\n> *{}*"),
    *("Read the following before you run the game:\n\n> {}", "%%\n> *{}*\n%%", "They can read: {}"),
    *("> *This fight is deadly.*", "> *Vous pouvez sauter cette scène.*", "> 💡 *Go slowly.*"),
    *("> *Pour 3 à 5 joueurs.*", "> *Characters who dig find it.*", "> *Map by Ada.*"),
    *("> *Ne révélez pas son nom.*", "> *(He lies.)*", "> [!quote] Behind the screen\n> {}"),
    *("{{{{descriptive\nThe GM should be fair.\n}}}}", "Read this section carefully:\n\n> {}"),
    *("Lecture : il y faut une heure.", "**Read aloud:** none", "### Description\n{}"),
    *("> *Vex*\n> *AC 12*\n> *HP 9*", "> [!readaloud]\n> {} (GM: it burns.)"),
)


def test_a_marked_passage_is_read_aloud_and_nothing_else():
    assert {t: found for t in ALOUD if (found := aloud(t.format(PASSAGE))) != [PASSAGE]} == {}


def test_a_note_to_the_gm_is_never_read_aloud():
    assert [text for text in NOT_ALOUD if aloud(text.format(PASSAGE))] == []


@pytest.mark.parametrize(
    ("box", "passage"),
    [
        ("> *{}*", "The hag spits. “This fight is not yours. Don't reveal my name.”"),
        ("> [!readaloud]\n> {}", "Les PJ voient enfin le moulin."),
        ("{{{{descriptive\n##### The mill\n{}\n}}}}", "Through the fog, you see a wheel."),
        ("> *{}* (He lies.)", " ".join([PASSAGE] * 9)),
        ("> *{}* He lies.", " ".join([PASSAGE] * 9)),
    ],
)
def test_a_passage_is_told_from_the_notes_that_it_is_like(box, passage):
    assert aloud(box.format(passage)) == [passage]


def test_a_passage_of_several_paragraphs_is_shown_at_once():
    (block,) = blocks('> [!quote]\n> She turns.\n>\n> > "Go."\n>\n> - north\n> - south')
    assert block.public == 'She turns.\n\n> "Go."\n\n- north\n\n- south'


def test_layout_goes_unseen_and_no_word_is_lost():
    text = (
        "<style>\n.page > p { color: red }\n</style>\n<div class='wide' style='top:2px'>\n\n"
        "w1 {{pen,color:red w2}} ==w3== <span>w4</span> {color:blue}\n\n</div>\n\n\\page\n"
        "w5 ^block-id\n\\column\n:\n{{pageNumber,auto}}\n{{footnote PART 1}}\n\\pagebreakNum\n\n"
        "```dataview\nlist from x\n```\n\n```\n```\n\n"
        "| w6 | w7 |\n|-|-|\n| w8 | w9 | w10 |\nw11\n\n"
        "{{note\n##### w12\n**w13** :: w14\n}}\n\n<ul><li>w15<ol><li>w16</li></ol></li></ul>\n\n"
        "<details><summary>w17</summary>w18<br>w19</details>\n\n```\nw20 <w21>"
    )
    seen = soup(html(text)).get_text(" ")
    assert seen.split() == [*(f"w{n}" for n in range(1, 21)), "<w21>"]
    assert not re.search("style=|<div", html(text))


def test_a_condition_governs_its_block_the_next_one_or_its_section():
    text = (
        "[[/if A]] One\n\nTwo\n\n[[/sauf B]]\n\n> *Three*\n\n# Four [[/if C]]\n[[/unless D]] Five"
    )
    assert [(it.text, it.condition, it.phrases) for it in blocks(text)] == [
        ("One", "/if A", ()),
        ("Two", "", ()),
        ("Three", "/sauf B", ()),
        ("Four", "/if C", ()),
        ("Five", "/if C; /unless D", ()),
    ]
