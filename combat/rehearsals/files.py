"""A fight from a file, on a table that exists only in memory, under the default options."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from campaign.content.files.decoding import text_of
from campaign.content.files.errors import UnreadableError, at
from campaign.content.options.models import TableOptions
from campaign.content.shelf import names_of, store
from campaign.creatures.making import make_creature
from campaign.creatures.sheets.models import Side, side_values
from campaign.library.checking import Mistake, check_entry, place_of, unknown_references
from campaign.library.importers.json_files import parsed_json
from campaign.table.lean_play import LeanPlay
from campaign.table.models import Campaign, Role, Seat, SoleRow
from campaign.table.state.loading import new_record
from campaign.table.state.rows import Held, held_models, row_of
from campaign.table.state.state import State
from combat.rehearsals.scenes import MOST_FIGHTERS
from rules.cores import CORES
from rules.packs import CreatureSpec
from rules.packs.built_in import FILES, borrowed, kit_entries
from rules.packs.references import references

MAX_FILE_SIZE = 2**20
SIDES = {"party": Side.HERO, "foes": Side.FOE}


def blank_table(**options: Any) -> LeanPlay:
    """It has a GM and these options, and needs no database."""
    state = State(pk := UUID(int=0))
    rows: dict[type[Held], dict[str, Any]] = {Campaign: {}, Seat: {"role": Role.GM}}
    rows |= {model: {} for model in held_models() if issubclass(model, SoleRow)}
    rows[TableOptions] = options
    for model, values in rows.items():
        owner = {} if model is Campaign else {"campaign_id": pk}
        state.write(row_of(model, pk), new_record(model, id=pk, **owner, **values))
    return LeanPlay(state)


def table_of(sides: dict[str, list[CreatureSpec]], **options: Any) -> State:
    """With its party and its foes, all in view."""
    play = blank_table(**options)
    with play.state.as_current():
        # What they name may belong to another kit than the table's.
        specs = (spec for listed in sides.values() for spec in listed)
        named = ((kind, key) for spec in specs for _path, kind, key in references(spec))
        for kind, entries in borrowed(named, names_of, FILES).items():
            store(play, kind, entries)
        for name, side in SIDES.items():
            for spec in sides[name]:
                play.change(make_creature(play, spec), hidden=False, **side_values(side))
        play.keep()
    return play.state


def read_fight(data: bytes) -> State:
    """A refusal names every mistake."""
    if len(data) > MAX_FILE_SIZE:
        raise UnreadableError(_("A fight’s file weighs at most %d MiB.") % (MAX_FILE_SIZE >> 20))
    document = parsed_json(text_of(data)[0].lstrip("\ufeff"), strict=True)
    if not isinstance(document, dict):
        raise UnreadableError(_("The file must hold “core”, “party” and “foes”, between braces."))
    unknown = (name for name in document if name not in ("core", *SIDES))
    mistakes = [Mistake((name,), _("There is no such field.")) for name in unknown]
    if document.get("core") not in list(CORES):
        allowed = ", ".join(f'"{each}"' for each in CORES)
        mistakes.append(Mistake(("core",), _("It must be: %s.") % allowed))
    sides = {name: _side(name, document.get(name), mistakes) for name in SIDES}
    if mistakes:
        raise UnreadableError(*(at(place_of(it.path, document), it.cause) for it in mistakes))
    return table_of(sides, core=document["core"])


def _side(name: str, listed: object, mistakes: list[Mistake]) -> list[CreatureSpec]:
    if not (isinstance(listed, list) and listed):
        mistakes.append(Mistake((name,), _("It must be a list of at least one creature.")))
        return []
    if len(listed) > MOST_FIGHTERS:
        raise UnreadableError(_("A rehearsal has at most %d fighters.") % MOST_FIGHTERS)
    specs: list[Any] = []
    for index, written in enumerate(listed):
        # Nothing refers to these creatures, so they need no key.
        keyed = {"key": f"{name}_{index}", **written} if isinstance(written, dict) else written
        spec, own = check_entry("creatures", keyed)
        own += unknown_references(spec, _in_any_kit) if spec else []
        mistakes += [Mistake((name, index, *each.path), each.cause) for each in own]
        specs.append(spec)
    return specs


def _in_any_kit(kind: str) -> set[str]:
    return {key for kit in FILES for key in kit_entries(kit, kind)}
