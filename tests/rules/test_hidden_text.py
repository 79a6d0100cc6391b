import pytest

from rules.hidden_text import split_hidden

HIDING = [
    ("The well is cursed %%false%%", "The well is cursed", ["false"]),
    ("a %%x%% b", "a b", ["x"]),
    ("a%%x%% b", "a b", ["x"]),
    ("a %%x%% %%y%% b %%z%%.", "a b.", ["x", "y", "z"]),
    ("%%x%% a", "a", ["x"]),
    ("a\n%%\nx\n\ny\n%%\nb", "a\nb", ["x\n\ny"]),
    ("a\n\n%%x%%\n\nb", "a\n\nb", ["x"]),
    ("a\n%%x%%\n\nb", "a\n\nb", ["x"]),
    ("a %%x\n\ny", "a", ["x\n\ny"]),
    ("a <!-- x %% --> b", "a b", ["x %%"]),
    ("a <!-- x", "a", ["x"]),
    ("a {>>x<<}", "a", ["x"]),
    ("a\n[//]: # (x)\nb", "a\nb", ["x"]),
    ("---\nby: x\n---\n# a", "# a", ["by: x"]),
    ("\ufeff\r\n---\r\nby: x\r\n...\r\na", "a", ["by: x"]),
    ('+++\nby = "x"\n+++\na', "a", ['by = "x"']),
    ("Ask [[Odile|a friend]] at [[Salt Gate]].", "Ask a friend at [[Salt Gate]].", ["Odile"]),
    ("| [[Odile#Past\\|her]] | b |", "| her | b |", ["Odile#Past"]),
    ("[[x|a %%y%%]] b", "a b", ["x", "y"]),
    ("[[x|a]][[y|b]]", "ab", ["x", "y"]),
    ("a ![[traitor.png|300]]", "a", ["traitor.png|300"]),
    ("a:![[x]] b![[y.png]]", "a: b", ["x", "y.png"]),
    ("- a\n    > [!GM]- x\n\nb", "- a\n\nb", ["[!GM]- x"]),
    ("[a friend](Odile%20B.md#Past) b", "a friend b", ["Odile%20B.md#Past"]),
    ("[a friend](Odile) [b](<The spy>)", "a friend b", ["Odile", "The spy"]),
    ("[a friend][1]\n\n[1]: Odile.md", "[a friend][1]", ["Odile.md"]),
    ("@Actor[Odile]{a friend} b", "a friend b", ["Odile"]),
    ('<p>a</p><section class="secret" id="s"><p>x</p></section>', "<p>a</p>", ["<p>x</p>"]),
    ("<SECTION id='>' class='big secret'>x</SECTION>a", "a", ["x"]),
    ("<div class=secret><div>x</div>y</div>a", "a", ["<div>x</div>y"]),
    ("<p hidden>x<!-- </p> -->y</p>a", "a", ["x<!-- </p> -->y"]),
    ('a<section class="secret">x', "a", ["x"]),
    ('a <span data-visibility="gm">x</span>', "a", ["x"]),
    ('a <span style="display: none">x</span>', "a", ["x"]),
    ("a\n\n> [!secret] x\n> y\n\nb", "a\n\nb", ["[!secret] x\ny"]),
    ("`%%` a %%x%%", "`%%` a", ["x"]),
    ("l`un %%x%% l`autre", "l`un l`autre", ["x"]),
    ("```\na %%x%%", "```\na", ["x"]),
    ("```ad-note\na %%x%%\n```", "```ad-note\na\n```", ["x"]),
]


@pytest.mark.parametrize(("text", "shown", "hidden"), HIDING)
def test_what_a_writer_hid_is_set_apart(text, shown, hidden):
    assert split_hidden(text) == (shown, tuple(hidden))


@pytest.mark.parametrize(
    "text",
    [
        "  50% of 10%, a < b  ",
        "---\nOnce upon a time\n---\nThe end",
        "a\n---\nb: c\n---",
        "[[2d6]] | [[Beasts]] | [[/r 1d6 # a|b]] | Run![[Beasts]] | Fuyez ![[1d6]]",
        "@UUID[RollTable.abc]{Beasts} [a](https://example.org/a.md) ![a](picture-1)",
        '<p class="secretary" title="hidden">a</p>',
        "> [!quote] a\n> b",
        "\\%% a `<!-- b -->`",
        "```\n%% a\n```\nb",
    ],
)
def test_other_text_is_left_as_it_is(text):
    assert split_hidden(text) == (text, ())


@pytest.mark.parametrize(
    "unit", ["[[", "[[a|", "[a](", "<a ", '<a "', "`", "` ", "```a\n", "> ", "---\n", " ", "@Item["]
)
def test_a_flood_of_marks_that_never_close_is_read_to_its_end(unit):
    """At this size, reading the rest again from each mark would take hours."""
    assert split_hidden(unit * 100_000 + "\n%%x%%").hidden == ("x",)
