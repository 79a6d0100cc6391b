"""What Show sends, and what the GM alone reads. In each text, "zz" is never for players."""

import random

import pytest

from rules.adventure import Roll, cut
from rules.hidden_text import split_hidden
from tests.rules.adventure.reading import blocks, html, phrases, public

HIDDEN = (
    *(
        "%%zz%%",
        "<!-- zz -->",
        "%%\n\nzz\n\n# zz\n\n- zz%%",
        "<!--\n## zz\n> *zz*\n-->",
        "%%![](zz.png)%%",
    ),
    *(
        "\n> [!secret] zz\n> ## zz\n> zz\n\n",
        "\n> [!GM]-\n> zz\nzz\n\n",
        "\n1. > [!gmonly]\n   > zz\n\n",
    ),
    '<section class="secret"><h2>zz</h2><p>zz</p><section>zz</section>zz</section>',
    *("\n{{secret\nzz {{pen zz}}\n# zz\n}}\n", "\n::: mj\nzz\n:::note\nzz\n:::\nzz\n:::\n"),
    *("{% comment %}zz{% endcomment %}", "{::comment}zz{:/}", "{{/* zz */}}", "{/* zz */}"),
    *("{{< gm >}}zz{{< /gm >}}", "\n!!! secret\n    zz\n\n    zz\n\n", "<gm>zz</gm>"),
    *("<span class='dm-note'>zz</span>", "\n> [!note-mj]\n> zz\n\n", "\n> [!tip|gm]\n> zz\n\n"),
    *("\n```ad-secret\nzz\n```\n", "\n>\u00a0[!secret]\n> zz\n\n", "\r> [!secret]\r> zz\r\r"),
)
UNSENT = (
    *(
        "[[zz|a]]",
        "[[zz#zz\\|a]]",
        "[a](zz.md)",
        "[a](https://zz.org)",
        "[a](<zz (1).md>)",
        "![[zz]]",
    ),
    *(
        "[[zz.ogg]]",
        "[[zz|]]",
        "[](zz.md)",
        "@Actor[zz]{}",
        "[[/note zz]]",
        "[[/note zz|a]]",
        "[[/if zz]]",
        "@UUID[zz]{a}",
        "@Actor[zz]{a}",
    ),
    *("[a][zz]", "{@creature zz|MM|a}"),
    *("<a href='zz.md'>a</a>", "[[zz|a %%]]%%", "[[zz|<h2>a</h2>]]", "[[zz/Inn]]", "[a\nb](zz.md)"),
)
AROUND = (
    *("Before {} after", "> *Before {} after*", "- Before {} after", "# Before {} after"),
    *("| a | b |\n|-|-|\n| Before {} after | c |", "{{{{descriptive\nBefore {} after\n}}}}"),
)


@pytest.mark.parametrize("around", AROUND)
def test_nothing_hidden_can_be_shown(around):
    for hidden in (*HIDDEN, *UNSENT):
        text = around.format(hidden)
        sent = " ".join([*public(text), *(section.title for section in cut(text))])
        assert ("zz" in sent, "Before" in sent, "after" in sent) == (False, True, True), text


def test_the_gm_reads_every_secret_set_off():
    for hidden in HIDDEN:
        page = html(f"Before {hidden} after")
        assert page.count("zz") == hidden.count("zz"), hidden
        assert page.index("hidden>") < page.index("zz")


@pytest.mark.parametrize("mark", ["%%", "<!--", "<div class='secret'>", "{{gm\n"])
def test_a_secret_that_never_ends_hides_all_the_rest(mark):
    text = f"# One\nSeen {mark} zz\n\n# zz\n\n" + "zz is a long story.\n\n" * 700
    assert (public(text), len(cut(text))) == (["Seen", "One"], 1)


def test_a_passage_is_sent_without_its_heading_steps_or_file_names():
    text = (
        "---\nculprit: zz\n---\n> [!readaloud] Title\n> It takes [[/time 1h|an hour]] "
        "![zz](a.png), says [[Odo]] %%zz%%.\n\n[[/camp|Make camp]] [[/time 1h]]"
    )
    assert public(text) == ["It takes an hour, says Odo.", "Title", "a.png"]


def test_a_secret_has_its_buttons():
    assert [(it.difficulty, it.secret) for it in phrases("DC 9 Str %%DC 12 Dex%%", Roll)] == [
        (9, False),
        (12, True),
    ]


def test_no_button_is_inside_another():
    assert [it.words for it in phrases("[[Inn|the %%DC 9 Str%% door]]")] == ["the door"]


def test_no_mix_of_marks_shows_a_word_that_the_whole_text_hides():
    marks = [
        *(
            "%%",
            "<!--",
            "-->",
            "\n",
            "\n\n",
            "\n# ",
            "\n> ",
            "\n> [!secret]\n> ",
            "\n- ",
            "*",
            "|",
            "`",
        ),
        *(
            "<div class='secret'>",
            "<div class='descriptive'>",
            "</div>",
            "<h2>",
            "</h2>",
            "\n```\n",
        ),
        *(
            "[[",
            "]]",
            "[",
            "](",
            ")",
            "{{secret ",
            "{{note\n",
            "}}",
            "\n---\n",
            "\\",
            "![",
            "\n:::\n",
        ),
    ]
    chance = random.Random(1)
    for _run in range(400):
        text = "".join(f"{chance.choice(marks)}w{n}x " for n in range(12))
        text = "".join(it + chance.choice(["", *marks]) for it in text.split(" "))
        shown = split_hidden(text).shown
        sent = " ".join(it.text if it.kind == "heading" else it.public for it in blocks(text))
        assert "".join(section.source for section in cut(text)) == text
        assert [n for n in range(12) if f"w{n}x" in sent and f"w{n}x" not in shown] == [], text
        html(text)
