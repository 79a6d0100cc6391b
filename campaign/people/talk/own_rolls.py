"""A player keeps a saved roll on their sheet, changes it, or removes it."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.shelf import as_written
from campaign.creatures.saved_rolls.choices import Roller, spec_of_own, tests_for
from campaign.creatures.saved_rolls.models import OwnRoll
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.library.checking import Mistake, check_entry
from campaign.table.actions import SEATED, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, RowField
from campaign.table.models import Facts, Seat
from campaign.table.panels import fragment
from campaign.table.play import Play, gm_and
from campaign.table.refusals import RefusalError
from campaign.table.repeated import Repeated, RepeatedForm
from campaign.table.view import View
from campaign.table.wording import in_language
from rules.packs import RollSpec
from rules.packs.rolls import LONGEST_ROLL, MOST_BANDS, MOST_OWN_ROLLS, SHARES, Band

TONE_LABELS = {"good": _("Good"), "mixed": _("Mixed"), "bad": _("Bad")}
# How each share is typed, where a band ends: "1/5", and "1/1" for the whole.
TYPED_SHARES = {f"{it.numerator}/{it.denominator}": name for name, it in SHARES.items()}
BANDS_IN_SIGHT = 4


def own_rolls(seat: Seat) -> list[OwnRoll]:
    return [row for row in OwnRoll.where() if access.controls(seat, row.creature)]


class BandForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=60)
    end = forms.CharField(label=_("Up to"), max_length=10, required=False)
    tone = forms.ChoiceField(label=_("Result"), choices=TONE_LABELS, required=False)

    def clean_end(self) -> Facts:
        """As the fields of a `Band`."""
        end = "".join(self.cleaned_data["end"].split()).replace("−", "-")
        if end in TYPED_SHARES:
            return {"share": TYPED_SHARES[end]}
        try:
            return {"up_to": int(end) if end else None}
        except ValueError as error:
            cause = gettext("A band ends at a whole number, or at one of these shares: %s.")
            raise forms.ValidationError(cause % ", ".join(TYPED_SHARES)) from error


class OwnRollForm(RepeatedForm):
    """With `roll`, it replaces that one."""

    fixed = ("creature", "roll")
    correctable = ("name", "formula", "value")
    repeated = (Repeated("band", BandForm, MOST_BANDS, _("Band")),)

    creature = RowField(access.controlled, label=_("Character"), required=False)
    roll = RowField(own_rolls, label=_("Saved roll"), required=False)
    name = forms.CharField(label=_("Name"), max_length=60)
    formula = forms.CharField(label=_("Formula"), max_length=LONGEST_ROLL)
    value = forms.CharField(label=_("Rolled against"), max_length=LONGEST_ROLL, required=False)
    low_is_best = forms.BooleanField(label=_("Low is best"), required=False)


class DropRollForm(ActionForm):
    roll = RowField(own_rolls, label=_("Saved roll"))


@action(OwnRollForm, by=SEATED)
def keep_roll(
    play: Play,
    *,
    creature: Creature | None,
    roll: OwnRoll | None,
    band: list[Facts],
    **written: Any,
) -> None:
    creature = roll.creature if roll else access.acting_creature(play.seat, creature)
    texts = {in_language(it.name): it.text for it in spec_of_own(roll).bands} if roll else {}
    bands = [
        {
            "name": it["name"],
            "tone": it["tone"] or None,
            "text": texts.get(it["name"], ""),
            **it["end"],
        }
        for it in band
    ]
    spec, mistakes = check_entry("rolls", {"key": "own", **written, "bands": bands}, typed=True)
    if not isinstance(spec, RollSpec):
        raise _refusal(mistakes[0])
    for test in list(tests_for(spec, creature))[:1]:  # A name that the sheet lacks is refused.
        Roller(creature).attempt(spec, test)
    if roll:
        play.change(roll, data=as_written(spec))
    elif len(OwnRoll.where(creature=creature)) >= MOST_OWN_ROLLS:
        raise RefusalError(gettext("A sheet holds at most %d of these.") % MOST_OWN_ROLLS)
    else:
        play.create(OwnRoll, creature=creature, data=as_written(spec))
    play.tell(KEPT(who=creature.name, name=spec.name), gm_and(creature.holder), quiet=True)


def _refusal(mistake: Mistake) -> RefusalError:
    name = mistake.path[0] if mistake.path else "value"
    label = gettext("Bands") if name == "bands" else OwnRollForm.base_fields[str(name)].label
    cause = gettext("%(field)s: %(problem)s") % {"field": label, "problem": mistake.cause}
    return RefusalError(cause, field="band_end_1" if name == "bands" else name)


@action(DropRollForm, by=SEATED)
def drop_roll(play: Play, *, roll: OwnRoll) -> None:
    play.change(roll, archived=True)
    told = DROPPED(who=roll.creature.name, name=roll.data["name"])
    play.tell(told, gm_and(roll.creature.holder), quiet=True)


@fragment("own-roll", "people/talk/own_roll.html", by=SEATED)
def own_roll_form(view: View, request: HttpRequest) -> Facts:
    owner, wanted = request.GET.get("creature"), request.GET.get("roll")
    creature = next((it for it in access.controlled(view.seat) if str(it.pk) == owner), None)
    row = next((each for each in own_rolls(view.seat) if str(each.pk) == wanted), None)
    spec = spec_of_own(row) if row else None
    bands = [_typed(each) for each in (spec.bands if spec else ())]
    in_sight = max(BANDS_IN_SIGHT, len(bands))
    bands += [{}] * (MOST_BANDS - len(bands))
    bands = [each | {"number": str(number)} for number, each in enumerate(bands, 1)]
    texts = ("name", "formula", "value") if spec else ()
    return {
        "owner": str(creature.pk) if creature else "",
        "id": str(row.pk) if row else "",
        "roll": {name: in_language(getattr(spec, name)) for name in texts},
        "low_is_best": bool(spec and spec.low_is_best),
        "first_bands": bands[:in_sight],
        "more_bands": bands[in_sight:],
        "tones": {key: str(label) for key, label in TONE_LABELS.items()},
    }


def _typed(band: Band) -> dict[str, str]:
    shares = {name: typed for typed, name in TYPED_SHARES.items()}
    end = shares[band.share] if band.share else "" if band.up_to is None else str(band.up_to)
    return {"name": in_language(band.name), "end": end, "tone": band.tone or ""}


KEPT = presents_sentence("roll_kept", _("%(who)s keeps a saved roll: %(name)s"))
DROPPED = presents_sentence("roll_dropped", _("%(who)s no longer keeps this roll: %(name)s"))
