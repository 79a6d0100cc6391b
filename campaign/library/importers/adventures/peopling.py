"""What an import adds to the library and to the cast."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.content import shelf
from campaign.content.files.decoding import tidied
from campaign.content.files.errors import UnreadableError, at
from campaign.creatures.making import fill_sheet
from campaign.creatures.sheets.models import PARTY, Creature, Side
from campaign.creatures.sheets.portraits import PortraitForm
from campaign.library.checking import check_entry
from campaign.library.importers.adventures.bundle import Bundle
from campaign.library.importers.adventures.manifest import SharedPerson
from campaign.library.importers.keying import Holdings
from campaign.library.importers.planning import plan_of
from campaign.story.adventures.models import Adventure
from campaign.story.adventures.names import library_keys
from campaign.story.adventures.outline import parts_of
from campaign.story.cast.people import make_person, person_named
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from campaign.table.searching import folded
from rules.adventure import name_key
from rules.packs import KINDS, CreatureSpec

LONGEST_NAME = 60
AS_ITSELF = ("", "-")


def store_packs(play: Play, adventure: Adventure, bundle: Bundle) -> None:
    """As the library's own import does. A file that it would refuse is left out."""
    keys = {kind: set(each) for kind, each in adventure.library_keys.items()}
    for path, reading in bundle.packs.items():
        try:
            plan = plan_of(reading, Holdings(of_the_table=True))
        except UnreadableError as error:
            play.warnings.append(at(path, error.mistakes[0]))
            continue
        for kind in KINDS:
            shelf.store(play, kind, plan.to_store(kind))
        for step in plan.steps:
            keys.setdefault(step.kind, set()).add(step.entry.key)
    play.change(adventure, library_keys={kind: sorted(each) for kind, each in keys.items()})


def _as_a_name(typed: str) -> str:
    """Empty if it has no word."""
    name = " ".join(tidied(typed).split())[:LONGEST_NAME]
    return name if name_key(name) else ""


def make_foes(play: Play, foes: Sequence[tuple[str, str]]) -> None:
    """Each is an ordinary creature, or a copy of one of the library's under its own name."""
    for name, like in foes:
        names, keys = shelf.names_of("creatures"), library_keys("creatures")
        if like not in AS_ITSELF and name_key(like) not in keys:
            raise RefusalError(_("The library has no creature named “%s”.") % like, field="like")
        if (name := _as_a_name(name)) and name_key(name) not in keys:
            model = None if like in AS_ITSELF else shelf.entry_of("creatures", keys[name_key(like)])
            own = {"key": shelf.key_for(name, names), "name": name}
            made = model.model_copy(update=own) if model else CreatureSpec.model_validate(own)
            shelf.store(play, "creatures", [made])


def portraits(bundle: Bundle, people: Collection[str]) -> dict[str, bytes]:
    """By person: the file that the manifest gives, or a picture that has their name."""
    by_name = {folded(file.stem): file for file in bundle.pictures}
    files = {name: by_name.get(folded(name)) for name in people}
    files |= {each.name: bundle.shared.get(each.portrait) for each in bundle.manifest.cast}
    decoded: dict[str, bytes] = {}
    for name, file in files.items():
        with suppress(ValidationError):  # The person comes all the same.
            decoded |= {name: PortraitForm().decode(file.open())} if file else {}
    return decoded


def make_people(
    play: Play,
    adventure: Adventure,
    cast: Sequence[SharedPerson],
    names: Sequence[str],
    faces: Mapping[str, bytes],
) -> None:
    """Out of the players' sight. Someone whom the campaign already has is left as they are."""
    chosen = [SharedPerson(name=it) for name in names if (it := _as_a_name(name))]
    backwards = reversed(parts_of(adventure)) if cast or chosen else ()
    parts = {
        folded(it.title or it.file.rpartition("/")[2].rpartition(".")[0]): it for it in backwards
    }
    for person in (*cast, *chosen):
        if not person_named(person.name):
            part = parts.get(folded(person.name))
            made = make_person(
                play,
                **person.model_dump(exclude={"portrait", "side", "sheet"}),
                side=Side.ALLY if person.side in PARTY else person.side,
                passage=str(part.pk) if part else "",
                portrait=faces.get(person.name),
            )
            if person.sheet:
                _give_sheet(play, made, person)


def _give_sheet(play: Play, creature: Creature, person: SharedPerson) -> None:
    spec, mistakes = check_entry("creatures", person.sheet | {"key": "person", "name": "?"})
    if isinstance(spec, CreatureSpec):
        fill_sheet(play, creature, spec)
    else:
        play.warnings.append(at(person.name, mistakes[0].cause))
