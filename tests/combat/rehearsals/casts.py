"""Small casts on tables that exist only in memory."""

from combat.rehearsals.fights import FightRehearsal
from combat.rehearsals.files import table_of
from combat.rehearsals.scenes import Scene
from rules.packs import CreatureSpec


def spec(name, hp=10, **more):
    return CreatureSpec.model_validate(
        {"key": name.lower(), "name": name, "hp": hp, **more}, strict=False
    )


def rehearsal_of(party, foes, scene=None, seed=0, **options):
    table = table_of({"party": party, "foes": foes}, **{"core": "d20", **options})
    return FightRehearsal(table, scene or Scene(), seed)


def played(rehearsal, runs, tally=None):
    tally = tally or rehearsal.new_tally()
    with rehearsal.play.state.as_current():
        for _run in range(runs):
            rehearsal.add_run(tally)
    return tally


def heard(rehearsal, *kinds, number=0):
    """The facts of one run's entries of these kinds."""
    with rehearsal.play.state.as_current():
        _outcome, entries = rehearsal.journal(number)
    return [facts for kind, facts in entries if kind in kinds]
