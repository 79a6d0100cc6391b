"""From a step's text to a button, or to a mistake that says what to write instead.

Arguments come in any order. Commas part them, and are needed only after free text.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, NamedTuple

from django.utils.translation import gettext

from campaign.story.steps.arguments import Argument, Sentence, Title, Words, labelled
from campaign.story.steps.naming import Who
from campaign.story.steps.registry import STEPS, StepKind, kinds_by_word, plain_word
from campaign.table.searching import folded

LONGEST = 1000
MOST_STEPS = 20
MOST_WORDS = 12  # In a name.
MOST_LISTED = 8
FIGHT = "fight"  # The key of the step that starts one.
NEXT_STEP = re.compile(r"; ?(?=/)")
# A comma or a colon parts two arguments, but not in "4,5 km" or "22:00".
TOKEN = re.compile(r"((?:[^ ,:]|(?<=[0-9])[,:](?=[0-9]))+) ?([,:]?)")


@dataclass(frozen=True)
class Mistake:
    message: str


class MistakeError(Exception):
    pass


@dataclass(frozen=True)
class WrittenStep:
    kind: StepKind
    values: Mapping[str, Any]
    label: str

    @property
    def asks_who(self) -> bool:
        arguments = self.kind.arguments.items()
        return any(isinstance(it, Who) and not self.values[name] for name, it in arguments)


@dataclass(frozen=True)
class Button:
    steps: Sequence[WrittenStep]

    @property
    def label(self) -> str:
        return " · ".join(each.label for each in self.steps)

    @property
    def icon(self) -> str:
        return self.steps[-1].kind.icon

    @property
    def asks_who(self) -> bool:
        return any(each.asks_who for each in self.steps)

    @property
    def starts_a_fight(self) -> bool:
        return any(each.kind.key == FIGHT for each in self.steps)

    @property
    def tab(self) -> str:
        return next((each.kind.tab for each in reversed(self.steps) if each.kind.tab), "")


class Token(NamedTuple):
    start: int
    end: int
    mark: str  # The comma or the colon that follows.


def parse(text: str) -> Button | Mistake:
    """`text` is what stands between the brackets, without its label."""
    written = split(text)
    if len(text) > LONGEST or len(written) > MOST_STEPS:
        cause = gettext("A button holds at most %(steps)d steps and %(most)d characters.")
        return Mistake(cause % {"steps": MOST_STEPS, "most": LONGEST})
    try:
        return Button([_step(each) for each in written])
    except MistakeError as error:
        return Mistake(str(error))


def split(text: str) -> list[str]:
    """Each step or condition, without its slash."""
    return [each.strip().removeprefix("/") for each in NEXT_STEP.split(" ".join(text.split()))]


def name_and_rest(text: str, known: Mapping[str, Any]) -> tuple[Any, str]:
    """What its first one to three words name, or None, and the rest."""
    words = text.split(" ")
    for count in (3, 2, 1):
        if found := known.get(plain_word(" ".join(words[:count]))):
            return found, " ".join(words[count:]).lstrip(":, ")
    return None, text


def _step(text: str) -> WrittenStep:
    kind, rest = name_and_rest(text, kinds_by_word())
    if kind is None:
        word = text.split(" ")[0][:30]
        cause = gettext("There is no step “/%s”.") % word
        words = [f"/{each.word}" for each in STEPS.values()]
        advice = suggestion(f"/{word}", words) or gettext("The editor’s menu lists them all.")
        raise MistakeError(f"{cause} {advice}")
    values = _values(kind, rest)
    for name, argument in kind.arguments.items():
        if name not in values and not argument.optional:
            cause = gettext("This is missing: %s.") % _lower(argument.label)
            raise MistakeError(f"{cause} {_usage(kind)}")
        values.setdefault(name, [] if argument.many else None)
    return WrittenStep(kind, values, labelled(kind.label, rest) if rest else str(kind.label))


def _values(kind: StepKind, text: str) -> dict[str, Any]:
    tokens = [Token(*match.span(1), match[2]) for match in TOKEN.finditer(text)]
    values: dict[str, Any] = {}
    while tokens:
        unfilled = {n: it for n, it in kind.arguments.items() if it.many or n not in values}
        if not (found := _next_value(unfilled, text, tokens)):
            words = text[tokens[0].start : tokens[_clause(tokens) - 1].end]
            raise MistakeError(_not_understood(kind, unfilled.values(), words))
        name, value, count = found
        values[name] = [*values.get(name, ()), value] if kind.arguments[name].many else value
        tokens = tokens[count:]
    return values


def _next_value(
    unfilled: Mapping[str, Argument], text: str, tokens: Sequence[Token]
) -> tuple[str, Any, int] | None:
    """The longest reading wins. Free text takes the words that are left, unless it is due first."""
    readings = [
        (name, value, count)
        for name, argument in unfilled.items()
        for count in _lengths(argument, tokens)
        if (value := argument.read(text[tokens[0].start : tokens[count - 1].end])) is not None
    ]
    free = [each for each in readings if isinstance(unfilled[each[0]], Words)]
    known = [each for each in readings if each not in free]
    if free and free[0][0] == next(iter(unfilled)):
        return free[0]
    if free:  # A known name then counts only as a whole clause, and not as the start of a text.
        known = [each for each in known if each[2] >= _clause(tokens) or _is_figure(text, tokens)]
    return max(known, key=lambda each: each[2], default=None) or next(iter(free), None)


def _is_figure(text: str, tokens: Sequence[Token]) -> bool:
    return text[tokens[0].start].isdigit()


def _lengths(argument: Argument, tokens: Sequence[Token]) -> Iterator[int]:
    """The numbers of tokens that an argument might take."""
    if isinstance(argument, Sentence):
        yield len(tokens)
    elif isinstance(argument, Title):
        colons = [count for count, each in enumerate(tokens, 1) if each.mark == ":"]
        yield from colons[:1]
    elif isinstance(argument, Words):
        yield _clause(tokens)
    else:
        first = _clause(tokens[:MOST_WORDS])  # A name may hold one comma.
        yield from range(1, first + _clause(tokens[first:MOST_WORDS]) + 1)


def _clause(tokens: Sequence[Token]) -> int:
    return next((count for count, each in enumerate(tokens, 1) if each.mark), len(tokens))


def _not_understood(kind: StepKind, unfilled: Iterable[Argument], words: str) -> str:
    wanted = [each for each in unfilled if each.widget]
    likeliest = next((each for each in wanted if not each.optional), next(iter(wanted), None))
    if likeliest is None:
        return gettext("“%s” is one thing too many.") % words[:60] + " " + _usage(kind)
    options = likeliest.options()
    name = words.lstrip("0123456789×* ")
    advice = suggestion(name, [option for each in wanted for option in each.options()])
    if not advice and 1 < len(options) <= MOST_LISTED:
        advice = gettext("Write one of these: %s.") % ", ".join(options)
    cause = gettext("“%(words)s” is not understood here (%(what)s).")
    return (
        cause % {"words": words[:60], "what": _lower(likeliest.label)}
        + " "
        + (advice or _usage(kind))
    )


def suggestion(words: str, options: Iterable[str], likeness: float = 0.7) -> str:
    by_fold = {folded(each): each for each in options}
    near = get_close_matches(folded(words), by_fold.keys() - {folded(words)}, 1, likeness)
    return gettext("Did you mean “%s”?") % by_fold[near[0]] if near else ""


def _usage(kind: StepKind) -> str:
    return gettext("For example: %s") % f"[[{example_of(kind)}]]"


def example_of(kind: StepKind) -> str:
    arguments = [each for each in kind.arguments.values() if each.widget]
    shown = [each for each in arguments if not each.optional] or arguments[:1]
    return f"/{kind.word} {', '.join(each.example() for each in shown)}".strip()


def _lower(label: object) -> str:
    return str(label)[:1].lower() + str(label)[1:]
