"""The editor's menu, drawn from the registry, and the mistakes in what is being written."""

import re
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import TypedDict

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_POST

from campaign.content.shelf import names_of
from campaign.story.adventures.models import Part
from campaign.story.facts.knowing import fact_name, happened, milestones
from campaign.story.steps.arguments import Argument, Number, Sentence, Words
from campaign.story.steps.conditions import IF, UNLESS, conditions_in, describe
from campaign.story.steps.reading import (
    LONGEST,
    Mistake,
    name_and_rest,
    parse,
    split,
    suggestion,
)
from campaign.story.steps.registry import GROUPS, STEPS, StepKind, kinds_by_word
from campaign.table.actions import GM
from campaign.table.models import Facts, Seat
from campaign.table.pages import seated
from campaign.table.panels import fragment, stylesheet
from campaign.table.searching import folded
from campaign.table.view import View
from campaign.table.wording import in_language
from rules.adventure import Step, name_key, read

WRITTEN = re.compile(rf"\[\[(/[^\[\]|]{{1,{LONGEST}}}+)(?:\|[^\[\]]{{0,{LONGEST}}}+)?(\]\])?")
MOST_CHECKED = 30_000  # Characters of steps. The scene itself shows any later mistake.
MOST_MISTAKES = 10
MOST_IN_A_LIST = 30  # Past so many, a name is typed and completed.
SLIP = 0.85  # How like a known fact a name must be, to be taken for a slip of the pen.


class Field(TypedDict):
    label: str
    widget: str
    template: str
    options: list[str]
    is_closed: bool
    required: bool
    many: bool
    example: str
    value: str


class Fault(TypedDict):
    written: str
    message: str


class FactName(Sentence):
    def options(self) -> list[str]:
        return facts_in_view()


# The menu offers a condition as it does a step.
CONDITIONS = {
    key: StepKind(
        key, word, label, "git-branch", "story", "", {"fact": FactName(gettext_lazy("Fact"))}, iter
    )
    for key, word, label in (
        ("if", IF, gettext_lazy("Only if it has happened")),
        ("unless", UNLESS, gettext_lazy("Unless it has happened")),
    )
}


def facts_in_view(text: str = "") -> list[str]:
    """The names of what has happened, and of what a night or a step may yet bring about."""
    sources = (text, *(each.source for each in Part.where()))
    steps = (each for source in sources for it in WRITTEN.finditer(source) for each in split(it[1]))
    read_steps = (name_and_rest(each, kinds_by_word()) for each in steps)
    planned = [rest for kind, rest in read_steps if kind is STEPS["fact"]]
    texts = [*happened(), *names_of("night_events").values(), *dict(milestones()).values()]
    return sorted({fact_name(in_language(each)) for each in (*texts, *planned)} - {""}, key=folded)


@fragment("steps", "story/steps/kinds.html", by=GM)
def steps_menu(view: View, request: HttpRequest) -> Facts:
    """The list of steps, or the form of one, filled in from the words that were selected."""
    kinds = STEPS | CONDITIONS
    if kind := kinds.get(request.GET.get("kind", "")):
        words = " ".join(request.GET.get("words", "")[:LONGEST].split())
        return {"kind": _listed(kind), "fields": list(_fields(kind, words))}
    offered = (each for each in kinds.values() if each.is_offered())
    in_order = sorted(offered, key=lambda each: folded(str(each.label)))
    return {
        "groups": [
            {"label": str(label), "kinds": [_listed(it) for it in in_order if it.group == key]}
            for key, label in GROUPS.items()
            if any(it.group == key for it in in_order)
        ]
    }


def _listed(kind: StepKind) -> dict[str, object]:
    words = {"word": str(kind.word), "label": str(kind.label)}
    return {"key": kind.key, "icon": kind.icon, "is_condition": kind.key in CONDITIONS, **words}


def _fields(kind: StepKind, words: str) -> Iterator[Field]:
    drawn = [each for each in kind.arguments.values() if each.widget]
    filled = next((each for each in drawn if words and _takes(each, words)), None)
    for argument in drawn:
        options = argument.options()
        # A number that must be given starts as the usual one: in grey, it would only seem given.
        usual = argument.example() if isinstance(argument, Number) and not argument.optional else ""
        value = words if argument is filled else usual
        is_list = argument.widget in ("choice", "who") and not value
        yield {
            "label": str(argument.label),
            "widget": argument.widget,
            "template": argument.template(),
            "options": options,
            "is_closed": is_list and 0 < len(options) <= MOST_IN_A_LIST,
            "required": not argument.optional,
            "many": argument.many,
            "example": "" if isinstance(argument, Words) else argument.example(),
            "value": value,
        }


def _takes(argument: Argument, words: str) -> bool:
    is_free = isinstance(argument, Words) and argument.optional
    return not is_free and argument.read(words) is not None


@require_POST
@seated
def check(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The mistakes in the steps of a text. It changes nothing."""
    if not seat.is_gm:
        raise Http404
    faults = faults_in(request.body.decode(errors="replace"))
    return JsonResponse({"mistakes": list(islice(faults, MOST_MISTAKES))})


def faults_in(text: str) -> Iterator[Fault]:
    written = {each[0]: each for each in WRITTEN.finditer(text)}
    facts = facts_in_view(text) if any(conditions_in(it[1]) for it in written.values()) else []
    for match, so_far in zip(written.values(), accumulate(map(len, written)), strict=True):
        if so_far <= MOST_CHECKED and (message := _fault(match, facts)):
            yield {"written": match[0], "message": message}


def _fault(match: re.Match[str], facts: list[str]) -> str:
    inside = match[1].removesuffix("\\")  # In a table, the pipe before a label is escaped.
    if not match[2]:
        return gettext("Close this step with ]].")
    if conditions := conditions_in(inside):
        if isinstance(described := describe(inside), Mistake):
            return described.message
        known = set(map(name_key, facts))
        unknown = (each.fact for each in conditions if name_key(each.fact) not in known)
        return next(filter(None, (suggestion(each, facts, SLIP) for each in unknown)), "")
    # A lone roll is recognised as prose is, in more dialects than a step takes.
    phrases = [each for block in read(f"[[{inside}]]") for each in block.phrases]
    if phrases and not isinstance(phrases[0], Step):
        return ""
    return parsed.message if isinstance(parsed := parse(inside), Mistake) else ""


stylesheet("css/steps.css", by=GM)
