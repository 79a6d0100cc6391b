"""The one rule: go back to a move, drop or change it, and play the later ones again.

Only those that read something which now differs are played. The others are passed over as they are.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils import translation
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from pydantic_core import from_json

from campaign.table import moves
from campaign.table.actions import ACTIONS
from campaign.table.events import event
from campaign.table.models import Change, Entry, Facts, GameRow
from campaign.table.moves import Line, Move, Rewrite
from campaign.table.past import repeating
from campaign.table.past.replaying import ObjectionError, OwedDice, Replay, rows_made_by
from campaign.table.past.rewinding import MADE, Divergence, Past, net, row_at
from campaign.table.refusals import RefusalError, stale
from campaign.table.state.rows import Held, Record
from campaign.table.state.tracing import EVERYTHING

MOST_REPLAYED = 1500
COUNTED_AFTER = 250  # Once this many have been played, those to come are counted.


@event
def successor(row: GameRow, was: Facts) -> GameRow | None:
    """The row that now takes the place of one that a move names. `was` has what differs in it."""
    raise NotImplementedError


@dataclass
class Plan:
    now: Line  # From the rewrites since the first place that is `edited`.
    wanted: Line
    edited: Collection[int]
    # Before this place, `wanted` is a game that was really played, so nothing is played again.
    trusted_before: int = 0
    goes_back: bool = False  # The game after that place is dropped.
    corrected: int = 0  # The place whose fields the GM is changing.
    keep: Collection[str] = ()  # The places to keep although they no longer hold, or "all".


class Failure(NamedTuple):
    """A later move that no longer holds."""

    move: Move
    reason: str
    can_be_kept: bool
    is_kept: bool


@dataclass
class Outcome:
    rewrite: Rewrite
    line: Line  # As it is rewritten.
    divergence: Divergence = field(default_factory=Divergence)
    born: dict[Held, Record] = field(default_factory=dict)
    told: dict[int, list[Entry]] = field(default_factory=dict)  # By each move played again.
    chains: dict[int, int] = field(default_factory=dict)  # Of those, and those that end.
    stayed: set[int] = field(default_factory=set)  # In going back, the places left alone.
    failures: list[Failure] = field(default_factory=list)
    repeated: int = 0  # How many could only make the change that they had made.
    has_later_changes: bool = False
    warnings: list[str] = field(default_factory=list)


class Rewriter:
    def __init__(self, plan: Plan, rewrite: Rewrite, dice: OwedDice) -> None:
        self.plan, self.dice, self.outcome = plan, dice, Outcome(rewrite, plan.now | Line())
        self.divergence, self.line = self.outcome.divergence, self.outcome.line
        self._past: Past | None = None
        self._played = 0
        self._start = min(plan.edited, default=plan.trusted_before)
        self._first_undos = repeating.FirstUndos(self._start)
        self._undos_due: set[int] = set()

    def run(self) -> Outcome:
        plan, last = self.plan, max(self.plan.edited, default=0)
        for first in moves.as_first_played(self._start - 1):
            place, was = first.place, plan.now.move(first)
            may_differ = self.divergence.cells or any(place <= at for at in self._undos_due)
            if place > last and not (plan.goes_back or may_differ):
                break
            if plan.goes_back and first.stays:
                self.outcome.stayed.add(place)
            elif plan.goes_back and place >= plan.trusted_before and not (was and was.stays):
                self._end(was, leaving_texts=True)
                continue
            elif place in plan.edited:
                self._edit(was, plan.wanted.move(first))
                continue
            if was:
                self._follow(was)
        return self.outcome

    def _edit(self, was: Move | None, wanted: Move | None) -> None:
        if wanted is None:
            self._end(was)
        elif wanted.place < self.plan.trusted_before:
            self._replace(was, wanted)
            self._pass_over(wanted.changes)
        else:
            self._play(was, wanted)

    def _follow(self, move: Move) -> None:
        if move.place < self.plan.trusted_before:
            if self.divergence.touches(move.changes):
                self.divergence.advance(move.changes, move.changes)
            self._pass_over(move.changes)
        elif move.place in self._undos_due or self.divergence.concerns(move, self.outcome.born):
            self._count(move.place)
            self._play(move, move)
        else:
            self._pass_over(move.changes)

    def _pass_over(self, changes: list[Change]) -> None:
        if self._past:
            self._past.pass_over(changes)

    def _count(self, place: int) -> None:
        """Refuse early, and not after seconds of work that would be thrown away."""
        self._played += 1
        count = self._played
        if count == COUNTED_AFTER and not self.plan.goes_back:
            later = self.plan.now.moves(place)
            count += sum(self.divergence.concerns(each, self.outcome.born) for each in later)
        if count > MOST_REPLAYED and not self.plan.goes_back:
            cause = _(
                "More than %s later actions depend on this one. "
                "Go back to a bookmark, or edit what is wrong as it stands now."
            )
            raise stale(cause % number_format(MOST_REPLAYED, force_grouping=True))

    def _play(self, was: Move | None, move: Move) -> None:
        if self._past is None:
            self._past = Past(self.plan.now, move.place)
            self._past.put(self.divergence.side(1))
        past = self._past
        past.arrive(move.place, rows_made_by(move))
        with past.state.as_current():
            result = self._attempt(past, was, move)
        if was and (result is None or net(result.changes) != net(was.changes)):
            self._undos_due |= self._first_undos.of(was)
        if result is None:
            self._end(was, leaving_texts=True)
            return
        past.has_played(result.changes)
        if was and move.place not in self.outcome.rewrite["chosen"]:
            self.outcome.has_later_changes |= net(result.changes) != net(was.changes)
        self._replace(was, result)

    def _attempt(self, past: Past, was: Move | None, move: Move) -> Move | None:
        """None if it no longer holds."""
        if move.place == self.plan.corrected:
            return self._replay(move, overrules=True)
        is_known = move.recording.get("action") in ACTIONS
        if not (is_known and self._follows_todays_rules(past, was)):
            return self._repeat(past, move)
        move = self._with_successors(past, move) if was else move
        try:
            return self._replay(move, overrules=move.recording.get("kept", False))
        except RefusalError as refusal:
            return self._keep_or_drop(past, move, refusal)

    def _with_successors(self, past: Past, move: Move) -> Move:
        """Its fields, and the choices that it pinned, name the rows that now take their place."""
        named = moves.as_text(move.recording.get("fields", {}))
        keys = [key for key in self.divergence.cells if key[1] in named]
        if keys:
            past.arrive(move.place, keys)
        for key in keys:
            was = {name: pair[0] for name, pair in self.divergence.cells[key].items()}
            for other in filter(None, successor(row_at(key), was)):
                text = moves.as_text(move.recording).replace(key[1], str(other.pk))
                move = move._replace(recording=from_json(text))
        return move

    def _replay(self, move: Move, *, overrules: bool) -> Move:
        replay = Replay(move, self.line, self.dice, overrules=overrules)
        is_corrected = move.place == self.plan.corrected
        result = replay.run(is_the_gms=is_corrected)
        self.outcome.born |= replay.born
        self.outcome.told[move.place], self.outcome.chains[move.place] = replay.entries, move.chain
        if is_corrected:
            self.outcome.warnings += replay.warnings
        return result

    def _follows_todays_rules(self, past: Past, was: Move | None) -> bool:
        """One stored by other code must give what it gave, on the table as it was."""
        if not (was and was.can_be_played) or was.recording.get("edition") == moves.edition():
            return True
        past.put(self.divergence.side(0))
        past.arrive(was.place)
        replay = Replay(was, self.plan.now, OwedDice(self.dice.source), overrules=True)
        try:
            is_the_same = net(replay.run().changes) == net(was.changes)
            replay.take_back()
        except RefusalError:
            is_the_same = was.recording.get("lapsed", False)
        past.put(self.divergence.side(1))
        past.arrive(was.place)
        return is_the_same

    def _repeat(self, past: Past, move: Move) -> Move | None:
        past.arrive(move.place, self._first_undos.rows_of(move, self.line))
        reason = "" if self.plan.goes_back else repeating.why_not(move, self.divergence)
        if reason and move.undoable:
            self.outcome.failures.append(Failure(move, reason, False, False))
            return None
        self.outcome.repeated += not (move.stays or move.place in self.outcome.rewrite["chosen"])
        return move._replace(changes=[]) if reason else self._make_its_change(move)

    def _make_its_change(self, move: Move) -> Move:
        rows = self._first_undos.rows_of(move, self.line)
        repeat = repeating.Repeat(move, rows, self.line, self.dice.source)
        result = repeat.make_the_change(self.divergence)
        self.outcome.born |= repeat.born
        return result

    def _keep_or_drop(self, past: Past, move: Move, refusal: RefusalError) -> Move | None:
        is_objection, reason = isinstance(refusal, ObjectionError), self._reason(move, refusal)
        if move.chain != move.place and not is_objection:
            return self._lapse(move)
        past.arrive(move.place, net(move.changes))
        can_be_kept = is_objection or bool(
            move.changes and not repeating.why_not(move, self.divergence)
        )
        result = None
        if can_be_kept and not {"all", str(move.place)}.isdisjoint(self.plan.keep):
            try:
                kept = move._replace(recording=move.recording | {"kept": True})
                result = self._replay(kept, overrules=True)
            except RefusalError:
                can_be_kept = not repeating.why_not(move, self.divergence)
                result = self._make_its_change(move) if can_be_kept else None
        self.outcome.failures.append(Failure(move, reason, can_be_kept, result is not None))
        return result

    def _lapse(self, move: Move) -> Move:
        """An answer whose prompt is gone keeps its dice, in case a later rewrite raises it."""
        if not move.recording.get("lapsed"):
            self.outcome.failures.append(Failure(move, _("It is no longer asked."), False, False))
        self.outcome.told[move.place], self.outcome.chains[move.place] = [], move.chain
        made = [Change(model=label, id=pk, fields=MADE) for label, pk in rows_made_by(move)]
        recording = move.recording.copy()
        recording["lapsed"], recording["reads"] = True, EVERYTHING
        return move._replace(recording=recording, changes=[], made=made)

    def _reason(self, move: Move, refusal: RefusalError) -> str:
        """In the GM's language, which may not be the move's."""
        language = translation.get_language() or ""
        if move.recording.get("language") != language:
            anew = move._replace(recording=move.recording | {"language": language})
            replay = Replay(anew, self.line, OwedDice(self.dice.source), overrules=False)
            try:
                replay.run()
                replay.take_back()
            except RefusalError as translated:
                return str(translated)
        return str(refusal)

    def _replace(self, was: Move | None, move: Move) -> None:
        self.divergence.advance(was.changes if was else [], move.changes)
        rewrite, place = self.outcome.rewrite, move.place
        if was is None:
            rewrite["restored"].append(place)
            self.line.stands[place] = True
        version = move.version
        if place < self.plan.trusted_before:  # The move as it was first played needs no copy.
            if (trusted := self.plan.wanted.versions.get(place)) != self.line.versions.get(place):
                rewrite["versions"][str(place)] = self.line.versions[place] = trusted
        elif move != was:
            rewrite["versions"][str(place)] = self.line.versions[place] = version

    def _end(self, was: Move | None, *, leaving_texts: bool = False) -> None:
        """Unless it is itself what the GM undoes, what it typed or added to the library stays."""
        if was is None:
            return
        self.outcome.chains[was.place] = was.chain
        texts = moves.texts_in(was.changes) if leaving_texts else []
        if texts and not was.stays:
            left = was._replace(recording={}, changes=texts, dice=[], made=[])
            self._replace(was, left)
            self._pass_over(texts)
            self.outcome.told[was.place] = []
            return
        self.divergence.advance(was.changes, [])
        self.outcome.rewrite["dropped"].append(was.place)
        self.line.stands[was.place] = False
