"""The entries that an entry names, found from the marks on its fields."""

from collections.abc import Iterator
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from rules.packs.base import Content, Refers

Path = tuple[str | int, ...]


@cache
def hints_of(model: type[Content]) -> dict[str, Any]:
    hints = get_type_hints(model, include_extras=True)
    return {name: hints[name] for name in model.model_fields}


@cache
def _referring(model: type[Content]) -> dict[str, Any]:
    """Few of its fields can name another entry."""
    return {name: hint for name, hint in hints_of(model).items() if _may_refer(hint)}


def _may_refer(hint: Any) -> bool:
    is_content = isinstance(hint, type) and issubclass(hint, Content)
    return is_content or isinstance(hint, Refers) or any(map(_may_refer, get_args(hint)))


def references(value: object, hint: Any = None, path: Path = ()) -> Iterator[tuple[Path, str, str]]:
    """Where each stands, the kind that it names, and its key."""
    origin, arguments = get_origin(hint), get_args(hint)
    if isinstance(value, Content):
        for name, inner in _referring(type(value)).items():
            if held := getattr(value, name):
                yield from references(held, inner, (*path, name))
    elif origin is Annotated:
        marks = [each for each in arguments[1:] if isinstance(each, Refers)]
        if marks and isinstance(value, str):
            yield path, marks[0].kind, value
        yield from references(value, arguments[0], path)
    elif origin in (Union, UnionType):
        yield from references(value, arguments[0], path)
    elif origin is tuple and isinstance(value, tuple):
        for index, each in enumerate(value):
            yield from references(each, arguments[0], (*path, index))
    elif origin is dict and isinstance(value, dict):
        for key in value:
            yield from references(key, arguments[0], path)
