"""What a field of the pack format is, as far as a form cares."""

from dataclasses import dataclass, field, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from annotated_types import Ge, MaxLen
from pydantic.fields import FieldInfo

from rules.packs import Content, TableRow
from rules.packs.base import MAX_PARTS, Refers, Words, check_formula, check_turns
from rules.packs.references import hints_of

Form = Literal[
    "text", "key", "number", "switch", "choice", "reference", "formula", "turns", "amount",
    "group", "effect", "list", "ranks", "modifiers", "rows", "figures", "money", "emblem", "kept",
]  # fmt: skip
# Where a field's type does not tell.
FORMS: dict[str, Form] = {
    "modifiers": "modifiers",
    "money": "money",
    "price": "money",
    "emblem": "emblem",
    "portrait": "kept",
}
FIRST = ("key", "name", "pitch")


@dataclass(frozen=True)
class Shape:
    form: Form
    optional: bool = False
    longest: int = 0
    signed: bool = True  # It may be below 0.
    decimal: bool = False
    choices: tuple[str, ...] = ()
    kind: str = ""  # Of the entries that it refers to.
    model: type[Content] = Content
    effects: dict[str, type[Content]] = field(default_factory=dict)
    items: tuple["Shape", ...] = ()  # The shape of a list's items, alone.
    most: int = MAX_PARTS  # Of those.


@cache
def shapes_of(model: type[Content]) -> dict[str, Shape]:
    shapes = {name: _shape(hint) for name, hint in hints_of(model).items() if name != "effect"}
    shapes |= {name: replace(shapes[name], form=FORMS[name]) for name in FORMS.keys() & shapes}
    return {name: shapes[name] for name in (*FIRST, *shapes) if name in shapes}


def default_of(model: type[Content], name: str) -> Any:
    """As it would be written, or None where there is none."""
    info = model.model_fields[name]
    if info.is_required() or isinstance(info.default, Content):
        return None
    return list(info.default) if isinstance(info.default, tuple) else info.default


def _shape(hint: Any, marks: tuple[Any, ...] = ()) -> Shape:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        limits = (m for each in arguments[1:] if isinstance(each, FieldInfo) for m in each.metadata)
        checks = (getattr(each, "func", each) for each in arguments[1:])
        return _shape(arguments[0], (*marks, *checks, *limits))
    if marked := _marked(marks):
        return marked
    if origin in (Union, UnionType):
        return _union([each for each in arguments if each is not NoneType], NoneType in arguments)
    if origin is Literal:
        return Shape("choice", choices=arguments)
    if origin is tuple:
        most = next((each.max_length for each in marks if isinstance(each, MaxLen)), MAX_PARTS)
        rows = arguments[0] is TableRow
        return Shape("rows") if rows else Shape("list", items=(_shape(arguments[0]),), most=most)
    if origin is dict:
        keys = _shape(arguments[0])
        return replace(
            keys, form="ranks" if keys.kind else "figures", signed=_shape(arguments[1]).signed
        )
    if hint in (int, float):
        signed = all(each.ge < 0 for each in marks if isinstance(each, Ge))  # type: ignore[operator]
        return Shape("number", signed=signed, decimal=hint is float)
    return {bool: Shape("switch"), str: Shape("key")}.get(hint) or Shape("group", model=hint)


def _marked(marks: tuple[Any, ...]) -> Shape | None:
    for mark in marks:
        if isinstance(mark, Words):
            return Shape("text", longest=mark.longest)
        if isinstance(mark, Refers):
            return Shape("reference", kind=mark.kind)
        if mark in (check_formula, check_turns):
            return Shape("formula" if mark is check_formula else "turns")
    return None


def _union(members: list[Any], optional: bool) -> Shape:
    if len(members) == 1:
        return replace(_shape(members[0]), optional=optional)
    if not all(isinstance(each, type) for each in members):
        return Shape("amount")  # A number, or "all".
    tags = {tag: each for each in members for tag in get_args(hints_of(each)["effect"])}
    return Shape("effect", optional=optional, effects=tags)
