"""What an import reads in a text or in a sample file, as plain values."""

from pathlib import Path

from campaign.library.importers.inspecting import inspection

KEPT = Path(__file__).parent / "fixtures" / "kept"


def read(text, name="Notes.md"):
    """`text` may be the name of a sample file."""
    if "\n" not in text and text.endswith((".md", ".csv", ".json")):
        return inspection((KEPT / text).read_bytes(), text)
    return inspection(text.encode(), name)


def tables(text, name="Notes.md"):
    """Each table's weights and texts, by its name."""
    found = read(text, name)["tables"]
    return {each["name"]: [(row["weight"], row["text"]) for row in each["rows"]] for each in found}


def rows(text, name="Notes.md"):
    [only] = tables(text, name).values()
    return only


def even(*texts):
    return [(1, text) for text in texts]


def grid(header, *lines):
    """A Markdown table, from lines with no outer pipes."""
    rule = "|".join("-" * (header.count("|") + 1))
    return "".join(f"|{line}|\n" for line in (header, rule, *lines))
