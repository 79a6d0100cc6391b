"""Values of a JSON or YAML document that anyone may have written: any may be of any type."""

import re
from typing import Any

from rules.messages import RuleError, gettext_noop
from rules.stat_blocks.lines import plain

DEEPEST = 40
CONSTANTS = {"": None, "~": None, "null": None, "true": True, "false": False}
BROKEN = gettext_noop("Its YAML is not valid. Check the indentation, and put texts between quotes.")
TOO_DEEP = gettext_noop("Its YAML nests too deep.")
HAS_ALIAS = gettext_noop("Its YAML has an alias, which starts with *. Put texts between quotes.")
NO_READER = gettext_noop("On Windows with an ARM processor, reading YAML needs Python 3.12.")


def from_yaml(text: str) -> list[Any]:
    """Its documents. They are built from the parser's events, so no tag or alias is followed."""
    try:
        import yaml
    except ImportError as error:
        raise RuleError(NO_READER, line=0) from error

    stack: list[list[Any]] = [[]]
    try:
        for event in yaml.parse(text, Loader=yaml.CBaseLoader):
            line = event.start_mark.line if event.start_mark else 0
            if isinstance(event, yaml.AliasEvent):
                raise RuleError(HAS_ALIAS, line=line)
            if isinstance(event, yaml.ScalarEvent):
                stack[-1].append(
                    event.value if event.style else CONSTANTS.get(event.value, event.value)
                )
            elif isinstance(event, yaml.CollectionStartEvent):
                if len(stack) > DEEPEST:
                    raise RuleError(TOO_DEEP, line=line)
                stack.append([])
            elif isinstance(event, yaml.CollectionEndEvent):
                items = stack.pop()
                is_list = isinstance(event, yaml.SequenceEndEvent)
                pairs = zip(map(str, items[::2]), items[1::2], strict=False)
                stack[-1].append(items if is_list else dict(pairs))
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        raise RuleError(BROKEN, line=mark.line if mark else 0) from error
    return stack[0]


def at(value: Any, *paths: str) -> Any:
    """The first that is there, of paths such as "attributes.hp.max"."""
    for path in paths:
        found = value
        for step in path.split("."):
            found = found.get(step) if isinstance(found, dict) else None
        if found not in (None, "", [], {}):
            return found
    return None


def text_of(value: Any) -> str:
    """With no markup. A list's items come between commas."""
    if isinstance(value, list):
        return ", ".join(filter(None, map(text_of, value)))
    is_text = isinstance(value, str | int | float) and not isinstance(value, bool)
    return plain(f"{value:g}" if isinstance(value, float) else str(value)) if is_text else ""


def number_of(value: Any) -> float | None:
    found = re.fullmatch(r"([-+]?[0-9]{1,6}(?:\.[0-9]{1,6})?)(?:/([1-9]))?", str(value).strip())
    return float(found[1]) / int(found[2] or 1) if found else None


def whole_of(value: Any) -> int | None:
    number = number_of(value)
    return None if number is None else int(number)


def list_of(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def fields_of(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def proficiency(challenge: Any) -> int | None:
    """The bonus that goes with a challenge rating."""
    rating = number_of(challenge)
    return None if rating is None else (max(int(rating), 1) + 7) // 4
