"""Finds the source's messages and keeps the catalogs in step, without the gettext tools."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

SOURCE_FOLDERS = ("campaign", "combat", "config", "rules", "templates")
TEMPLATE_SUFFIXES = {".html", ".svg", ".txt"}
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **dict.fromkeys(("gettext_noop", "by_rule", "by_ruling", "by_option")),
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
}
PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[-+#0]*\d*(?:\.\d+)?[sdifr]|\{\w*(?:[!:][^{}]*)?\}")


def catalog_path(root: Path, language: str) -> Path:
    return root / "locale" / language / "LC_MESSAGES" / "django.po"


def read_catalog(path: Path, language: str) -> Catalog:
    if not path.exists():
        return Catalog(locale=language)
    with path.open("rb") as file:
        return read_po(file, locale=language, abort_invalid=True)


def source_messages(root: Path) -> Catalog:
    found = Catalog()
    for folder in SOURCE_FOLDERS:
        for path in sorted((root / folder).rglob("*")):
            code = io.BytesIO(_as_python(path).encode())
            for _line, text, comments, context, *_ in extract(
                "python", code, KEYWORDS, comment_tags=["Translators:"]
            ):
                place = (path.relative_to(root).as_posix(), 0)
                found.add(text, locations=[place], auto_comments=comments, context=context)
    return found


def _as_python(path: Path) -> str:
    if path.suffix == ".py":
        return path.read_text(encoding="utf-8")
    if path.suffix in TEMPLATE_SUFFIXES:
        # The result keeps the template's indentation, which Python's tokenizer would refuse.
        code = templatize(path.read_text(encoding="utf-8"), origin=str(path))
        return "\n".join(line.lstrip() for line in code.split("\n"))
    return ""


def update(path: Path, language: str, source: Catalog) -> None:
    """Add new messages, drop those that are gone, and keep every other translation."""
    old = read_catalog(path, language)
    new = Catalog(locale=language, project="Veillée", fuzzy=False, header_comment="")
    # The catalog's own plural rule stands: Babel's has a French form for millions.
    new.mime_headers = [("Plural-Forms", old.plural_forms)]
    for message in _messages(source):
        known = old.get(_forms(message.id)[0], message.context)
        blank = ("",) * new.num_plurals if message.pluralizable else ""
        new.add(
            message.id,
            known.string if known and known.pluralizable == message.pluralizable else blank,
            locations=message.locations,
            flags=["fuzzy"] if known and known.fuzzy else [],
            auto_comments=message.auto_comments,
            user_comments=known.user_comments if known else [],
            context=message.context,
        )
    entries = io.BytesIO()
    write_po(entries, new, width=100, omit_header=True, include_lineno=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_header(new).encode() + entries.getvalue().rstrip() + b"\n")


def _header(catalog: Catalog) -> str:
    """Babel's own header holds the time of writing, which would change the file at each run."""
    return (
        'msgid ""\nmsgstr ""\n'
        f'"Language: {catalog.locale}\\n"\n'
        '"MIME-Version: 1.0\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n'
        '"Content-Transfer-Encoding: 8bit\\n"\n'
        f'"Plural-Forms: {catalog.plural_forms}\\n"\n\n'
    )


def problems(catalog: Catalog, source: Catalog) -> Iterator[str]:
    for wanted in _messages(source):
        entry = catalog.get(_forms(wanted.id)[0], wanted.context)
        if fault := _fault(entry, wanted):
            yield f"{fault}: {wanted.id!r} ({wanted.locations[0][0]})"
    for entry in _messages(catalog):
        if source.get(_forms(entry.id)[0], entry.context) is None:
            yield f"obsolete: {entry.id!r}"
    for entry in catalog.obsolete.values():
        yield f"obsolete: {entry.id!r}"


def _fault(entry: Message | None, wanted: Message) -> str | None:
    if entry is None or _forms(entry.id) != _forms(wanted.id):
        return "missing"
    translated = _forms(entry.string or "")
    if not all(form.strip() for form in translated):
        return "empty"
    if entry.fuzzy:
        return "fuzzy"
    # A singular may show its count or not, whatever the English one does.
    originals = [_placeholders(form) for form in _forms(wanted.id)]
    *singulars, last = map(_placeholders, translated)
    if last != originals[-1] or any(form not in originals for form in singulars):
        return "mismatched placeholders"
    if originals[-1][0] and any("%" in PLACEHOLDER.sub("", form) for form in translated):
        return "mismatched placeholders"
    return None


def _placeholders(text: str) -> tuple[set[str], list[str], set[str]]:
    """Named % placeholders, positional ones in their order, and braces."""
    found = [mark for mark in PLACEHOLDER.findall(text) if mark != "%%"]
    named = {mark for mark in found if mark.startswith("%(")}
    braces = {mark for mark in found if mark.startswith("{")}
    return named, [mark for mark in found if mark not in named | braces], braces


def _messages(catalog: Catalog) -> list[Message]:
    """Without the header, and in an order that moving code does not change."""
    return sorted((m for m in catalog if m.id), key=lambda m: (_forms(m.id), m.context or ""))


def _forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)
