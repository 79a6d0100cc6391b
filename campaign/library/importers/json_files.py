"""JSON files: a pack, Foundry's tables, or creatures."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from campaign.content.files.archive_layout import FORMAT as ARCHIVE_FORMAT
from campaign.content.files.decoding import campaign_export
from campaign.content.files.errors import UnreadableError, at, quoted, syntax_mistake
from campaign.library.checking import place_of
from campaign.library.importers.findings import LeftOut, Reading, reading_of_tables
from campaign.library.importers.foundry import is_roll_table, tables_of_foundry
from campaign.library.importers.limits import MAX_NESTING, refuse_too_many, refuse_too_many_rows
from campaign.library.importers.stat_blocks import add_blocks, blocks_of_json
from rules.packs import HEADER, KINDS
from rules.packs.references import Path

# Not a row that begins with [[1d6]] or {name}.
JSON_START = re.compile(r"""\s*(?://.*\s*)*+(?:\{\s*["'}/\n]|\[\s*[{\]"])""")


class Fields(dict[str, Any]):
    """An object in which some names came twice."""

    repeated: list[str]


def documents_in(text: str) -> list[Any]:
    value = parsed_json(text, strict=False)
    return value if isinstance(value, list) else [value]


def read_json(text: str, default_name: str) -> Reading:
    # Foundry's tables are often written by scripts, which leave tabs and line breaks unescaped.
    value = parsed_json(text, strict='"results"' not in text)
    documents = value if isinstance(value, list) else [value]
    if tables := [*filter(is_roll_table, documents)]:
        refuse_too_many("tables", len(tables))
        refuse_too_many_rows([len(table["results"]) for table in tables])
        reading = reading_of_tables(tables_of_foundry(tables, default_name))
        reading.left_out += [
            LeftOut(place_of((index,), documents), _other_documents())
            for index, document in enumerate(documents)
            if not is_roll_table(document)
        ]
        reading.remarks += _given_twice(value)
        return reading
    is_ours = isinstance(value, dict) and "format" in value
    if not is_ours and (blocks := blocks_of_json(documents)):
        add_blocks(reading := reading_of_tables([]), [*blocks.values()])
        reading.left_out += [
            LeftOut(place_of((index,), documents), _other_documents())
            for index in range(len(documents))
            if index not in blocks
        ]
        return reading
    _refuse_unless_pack(value)
    return Reading(value, mistakes=_given_twice(value), is_pack=True)


def _given_twice(value: object) -> list[str]:
    cause = _("This field is given twice.")
    return [at(place_of(path, value), cause) for path in _repeated(value, ())]


def _other_documents() -> str:
    return _("Of Foundry’s documents, only roll tables and dnd5e actors can be imported.")


def parsed_json(text: str, *, strict: bool) -> Any:
    too_deep = _("JSON may nest at most %d levels deep.") % MAX_NESTING
    try:
        value = json.loads(text, object_pairs_hook=_fields, strict=strict)
        if re.search(r"\\u[dD][89a-fA-F]", text):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise UnreadableError(syntax_mistake(error)) from error
    except RecursionError as error:
        raise UnreadableError(too_deep) from error
    except UnicodeEncodeError as error:
        cause = _("A text holds half a character: an escape from \\ud800 to \\udfff, alone.")
        raise UnreadableError(cause) from error
    except ValueError as error:
        raise UnreadableError(_("A number has thousands of digits.")) from error
    level = [value]
    for _depth in range(MAX_NESTING + 1):
        holders = [each for each in level if isinstance(each, dict | list)]
        level = [v for each in holders for v in (each.values() if isinstance(each, dict) else each)]
    if holders:
        raise UnreadableError(too_deep)
    return value


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(plain := dict(pairs)) == len(pairs):
        return plain
    fields = Fields(plain)
    fields.repeated = [name for name, n in Counter(name for name, _v in pairs).items() if n > 1]
    return fields


def _repeated(value: object, path: Path) -> Iterator[Path]:
    if isinstance(value, Fields):
        yield from ((*path, name) for name in value.repeated)
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(inner, dict | list):
                yield from _repeated(inner, (*path, step))


def battle_map() -> str:
    return _("This is a battle map. Add it in the Map tab.")


def _refuse_unless_pack(value: object) -> None:
    fields = value if isinstance(value, dict) else {}
    form, version = fields.get("format"), fields.get("version")
    if form == HEADER["format"]:
        if type(version) is int and version > int(str(HEADER["version"])):
            cause = _("This pack is of format version %s, from a newer Veillée. Update yours.")
            raise UnreadableError(cause % quoted(str(version)))
    elif form == ARCHIVE_FORMAT:
        raise UnreadableError(campaign_export())
    elif "line_of_sight" in fields:
        raise UnreadableError(battle_map())
    elif "system" in fields or "prototypeToken" in fields or "pages" in fields:
        raise UnreadableError(_other_documents())
    elif not fields.keys() & KINDS.keys():
        raise UnreadableError(_("This JSON is neither a Veillée pack nor a Foundry roll table."))
