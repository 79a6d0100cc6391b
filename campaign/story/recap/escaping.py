"""Keeping users' text as text in the files that we write."""

import re

MARKS = re.compile(r"[\\`*_\[\]#|~$>]")
ENTITY = re.compile(r"&(?=#?\w+;)")
# What opens a list or underlines a heading, at the start of a line.
LINE_MARK = re.compile(r"^(\d+(?=[.)])|(?=[-+=]))")
CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
# With their full-width and small forms, and after whatever a spreadsheet might trim.
FORMULA = r'(?=[\s"\u200b-\u200f\u2060\ufeff]*+[-=+@＝＋－＠﹦﹢﹣﹫])'


def markdown_line(text: str) -> str:
    line = ENTITY.sub("&amp;", " ".join(re.split(r"[ \t]*[\r\n]+[ \t]*", text)).strip())
    line = MARKS.sub(r"\\\g<0>", CONTROLS.sub("", line)).replace("<", "&lt;")
    return LINE_MARK.sub(r"\1\\", line)


def markdown_quotation(text: str, indent: str = "") -> str:
    """Two spaces keep each line break."""
    lines = (markdown_line(line) for line in text.splitlines())
    return "\n".join(f"{indent}> {line}  " if line else f"{indent}>" for line in lines).rstrip()


def spreadsheet_cell(text: str, delimiter: str) -> str:
    """An apostrophe goes before a formula, wherever a cell could start.

    That includes after the other delimiter, where an Excel of the other language cuts the line.
    """
    text = CONTROLS.sub("", text)
    cuts = ",;\t\r\n".replace(delimiter, "")
    text = re.sub(f"(^|[{cuts}]){FORMULA}", r"\1'", text)
    return f"'{text}" if text.startswith(("\t", "\r")) else text
