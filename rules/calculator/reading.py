"""From bytes to an ask, or to a refusal that names its cause."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import BinaryIO

from pydantic import ValidationError
from pydantic_core import ErrorDetails, from_json

from rules.calculator import combat, world
from rules.calculator.fields import Answer, Ask, chosen, not_one_of
from rules.messages import RuleError, gettext_noop

MAX_LINE_BYTES = 16_384
MAX_NAME_SHOWN = 40

# The rules that can be asked. Their names and fields are public: see docs/rules.md.
ASKS: dict[str, type[Ask]] = {
    "check": combat.CheckAsk,
    "attack": combat.AttackAsk,
    "attack_odds": combat.AttackOddsAsk,
    "damage_effect": combat.DamageEffectAsk,
    "duel": combat.DuelAsk,
    "loot": world.LootAsk,
    "rest": world.RestAsk,
    "night": world.NightAsk,
    "travel": world.TravelAsk,
    "jump": world.JumpAsk,
    "hunger": world.HungerAsk,
    "thirst": world.ThirstAsk,
    "fall": world.FallAsk,
    "breath": world.BreathAsk,
    "survival": world.SurvivalAsk,
    "orientation": world.OrientationAsk,
    "successes": world.SuccessesAsk,
    "contagion": world.ContagionAsk,
    "disease": world.DiseaseAsk,
    "radiation": world.RadiationAsk,
}
FIELD_FAULTS = {
    "missing": gettext_noop("“%(field)s” is missing."),
    "extra_forbidden": gettext_noop("This rule has no field “%(field)s”."),
    "int_type": gettext_noop("“%(field)s” must be a whole number."),
    "float_type": gettext_noop("“%(field)s” must be a number."),
    "bool_type": gettext_noop("“%(field)s” must be true or false."),
    "string_type": gettext_noop("“%(field)s” must be a string."),
    "list_type": gettext_noop("“%(field)s” must be a list of faces."),
    "greater_than_equal": gettext_noop("“%(field)s” must be at least %(ge)s."),
    "less_than_equal": gettext_noop("“%(field)s” must be at most %(le)s."),
}


def lines_of(stream: BinaryIO) -> Iterator[bytes]:
    """All but the blank ones. Of a line that is too long, only enough to refuse it."""
    while line := stream.readline(MAX_LINE_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE_BYTES)
        if len(line) > MAX_LINE_BYTES or line.removeprefix(BOM_UTF8).strip():
            yield line


def answer(line: bytes) -> Answer:
    """The answer to a bare ask, or to a worked example that holds one under "ask"."""
    fields = _json_of(line)
    if isinstance(fields, dict) and "rule" not in fields:
        fields = fields.get("ask", fields)
    if not isinstance(fields, dict):
        raise RuleError(gettext_noop("An ask must be a JSON object."))
    kind = chosen("rule", fields.pop("rule", None), ASKS)
    omitted = {name for name in kind.model_fields if fields.get(name) is None}
    try:
        ask = kind.model_validate({name: fields[name] for name in fields if name not in omitted})
    except ValidationError as invalid:
        # A misspelt field is both unknown and missing, and the first says more.
        fault = min(invalid.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise _refusal(fault) from invalid
    return ask.answer()


def _json_of(line: bytes) -> object:
    if len(line) > MAX_LINE_BYTES:
        raise RuleError(gettext_noop("A line holds at most %(limit)s bytes."), limit=MAX_LINE_BYTES)
    try:
        return from_json(line.decode("utf-8-sig").rstrip(), allow_inf_nan=False)
    except UnicodeDecodeError as error:
        raise RuleError(gettext_noop("This line is not UTF-8.")) from error
    except ValueError as error:
        cause = gettext_noop("This line cannot be read as JSON: %(detail)s.")
        raise RuleError(cause, detail=error) from error


def _refusal(fault: ErrorDetails) -> RuleError:
    name, *indexes = fault["loc"]
    field = str(name)[:MAX_NAME_SHOWN] + "".join(f"[{index}]" for index in indexes)
    limits = fault.get("ctx", {})
    if fault["type"] == "literal_error":
        return not_one_of(field, limits["expected"].replace(" or ", ", ").replace("'", ""))
    limits = {name: int(limits[name]) for name in limits.keys() & {"ge", "le"}}  # Never “0.0”.
    cause = FIELD_FAULTS.get(fault["type"], gettext_noop("“%(field)s” is not valid."))
    return RuleError(cause, field=field, **limits)
