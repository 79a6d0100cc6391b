"""From a plan to one new action: its preview, the difference that it writes, and its one card."""

import hashlib
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.table import journal, moves
from campaign.table.actions import Data
from campaign.table.cards import Told, card_of
from campaign.table.forms import DiceForm, KeysField
from campaign.table.models import Entry, Role, Seat
from campaign.table.moves import Rewrite
from campaign.table.past import differences
from campaign.table.past.owed_throws import offer_to_ask
from campaign.table.past.replaying import FacesError, OwedDice
from campaign.table.past.retelling import Retelling
from campaign.table.past.rewinding import row_at
from campaign.table.past.rewriting import Outcome, Plan, Rewriter
from campaign.table.play import Audience, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.state import history, loading
from campaign.table.state.rows import current
from campaign.table.wording import in_language, plain
from rules.dice import EnteredDice, RandomDice

SEEDS = 10**9
MOST_LISTED = 100

Marks = dict[int, tuple[int, bool]]  # By seq: an entry's step, and whether it is to be undone.
Lines = dict[Seat, list[dict[str, str]]]


@dataclass(frozen=True)
class Choices:
    """What the GM has said about the later actions."""

    sent: Data
    preview: bool = False
    seen: str = ""
    keep: Sequence[str] = ()
    seed: int | None = None
    keypad: bool = False


class RewriteForm(DiceForm):
    entry = forms.IntegerField(label=_("Entry"), min_value=1, max_value=2**53)
    # With it, a rewrite that affects later actions is refused with its preview, until `seen` is
    # that preview's digest. `seed` makes the server's new dice those that were previewed.
    preview = forms.BooleanField(label=_("Preview"), required=False)
    seen = forms.CharField(label=_("Preview"), max_length=64, required=False)
    seed = forms.IntegerField(label=_("Dice"), min_value=0, max_value=SEEDS, required=False)
    keep = KeysField(label=_("Keep"), required=False)
    # With it, the GM enters the real dice that players now owe, and is not offered to ask them.
    keypad = forms.BooleanField(label=_("Real dice"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sent: Any = self.data

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        names = "preview", "seen", "keep", "seed", "keypad"
        chosen = {name: arguments.pop(name) for name in names}
        return arguments | {"choices": Choices(self.sent, **chosen)}


def new_rewrite(action: str, chosen: Sequence[int], *, stays: bool = False) -> Rewrite:
    return Rewrite(
        action=action,
        chosen=list(chosen),
        versions={},
        dropped=[],
        restored=[],
        struck=[],
        shown=[],
        stays=stays,
    )


class Rewriting:
    """Works the outcome out, and writes its difference to the action's state."""

    def __init__(self, play: Play, plan: Plan, rewrite: Rewrite, choices: Choices) -> None:
        self.play, self.plan, self.choices, play.rewrite = play, plan, choices, rewrite
        self.rewrite, self.seed, plan.keep = rewrite, choices.seed, choices.keep
        try:
            self.outcome = Rewriter(plan, rewrite, self._owed_dice()).run()
        except FacesError as error:
            raise self._refusal_for(error) from error
        self._require_the_chosen_move()
        play.warnings += self.outcome.warnings
        self.lines: Lines = {}

    def _refusal_for(self, error: FacesError) -> RefusalError:
        if self.choices.keypad or not self.choices.preview:
            return error.refusal
        sent = QueryDict(mutable=True)
        for name, values in (*self.choices.sent.lists(), ("seed", [str(self.seed)])):
            sent.setlist(name, values)
        return offer_to_ask(error, self.rewrite["action"], sent)

    def _require_the_chosen_move(self) -> None:
        """One that the GM brings back may no longer hold. A preview first offers to keep it."""
        may_yet_keep = self.choices.preview and not self.choices.seen
        for each in self.outcome.failures:
            is_lost = not (each.is_kept or (each.can_be_kept and may_yet_keep))
            if is_lost and each.move.place in self.rewrite["chosen"][:1]:
                raise stale(gettext("It can no longer take place. %s") % each.reason)

    def _owed_dice(self) -> OwedDice:
        dice, choices = self.play.dice, self.choices
        if not choices.preview:
            return OwedDice(dice.source, dice.entered, gm_has_real_dice=True)
        if self.seed is None:
            self.seed = (
                sum(dice.source.roll(1, 1000, "seed")[0] * 1000**n for n in range(3)) % SEEDS
            )
        # A page sends an empty face when its switch is on, and can show its keypad in any case.
        is_switched_on = "" in choices.sent.getlist("faces")
        source = RandomDice(random.Random(self.seed))
        return OwedDice(source, dice.entered or EnteredDice([]), is_switched_on)

    def write(self, marks: Marks, informed: Sequence[Entry], title: str) -> Retelling:
        """`informed` are entries whose readers may learn of it."""
        outcome, plan = self.outcome, self.plan
        retelling = Retelling(outcome, marks)
        if not plan.goes_back:
            self._strike_what_is_gone(marks)
            retelling.compare(informed, plan.corrected)
        affects_later = bool(
            outcome.has_later_changes or outcome.failures or retelling.differs_later
        )
        is_worded = affects_later or self.rewrite["action"] != "undo" or plan.trusted_before
        before = differences.sight() if is_worded else {}
        write_difference(self.play, outcome)
        self.lines = differences.lines_since(before, self.play.changes) if before else {}
        if self.choices.preview and (affects_later or outcome.repeated):
            self._require_a_preview(title, retelling)
        return retelling

    def _strike_what_is_gone(self, marks: Marks) -> None:
        """No entry of a dropped move comes back, and its corrections go with it."""
        places = *self.plan.edited, *self.rewrite["dropped"]
        gone = {each for each in places if not self.outcome.line.stands.get(each, True)}
        if gone:
            marks |= {seq: (step, True) for seq, (step, _wanted) in marks.items() if step in gone}
            corrections = moves.corrections_in(moves.rewrites_after(min(gone)))
            entries = history.of_chains({at for at, place in corrections.items() if place in gone})
            marks |= {each.seq: (each.step, True) for each in entries}

    def _require_a_preview(self, title: str, retelling: Retelling) -> None:
        lines = [in_language(it) for seat in self.lines if seat.is_gm for it in self.lines[seat]]
        failures = [
            {"title": _title(retelling.stored[it.move.place]), "place": it.move.place}
            | it._asdict()
            for it in self.outcome.failures[:MOST_LISTED]
        ]
        fates = [(each.move.place, each.is_kept) for each in self.outcome.failures]
        instead = [_outcome(it) for it in retelling.retold if not it.quiet][:MOST_LISTED]
        digest = hashlib.sha256(str((lines, fates, instead)).encode()).hexdigest()[:16]
        if digest == self.choices.seen:
            return
        own = "seen", "seed", "keep"
        context = {
            "action": self.rewrite["action"],
            "title": title,
            "lines": lines,
            "instead": instead,
            "failures": failures,
            "unlisted": len(fates) - len(failures),
            "can_keep": sum(each.can_be_kept for each in self.outcome.failures),
            "keeps_all": "all" in self.choices.keep,
            "repeated": self.outcome.repeated,
            "has_changed": bool(self.choices.seen),
            "fields": [
                (k, it) for k, sent in self.choices.sent.lists() if k not in own for it in sent
            ],
            "seed": self.seed,
            "digest": digest,
        }
        cause = gettext("This affects later actions. Confirm it.")
        raise stale(cause, preview=str(render_to_string("table/preview.html", context)))

    def tell(self, retelling: Retelling, announce: Callable[[], None]) -> None:
        """`announce` tells the rewrite's own entries. The corrected move's come after them."""
        play, corrected = self.play, self.plan.corrected
        later = [self._retell(it) for it in retelling.retold if it.step != corrected]
        announce()
        own = play.entries[len(later) :]
        anew = [self._retell(it) for it in retelling.retold if it.step == corrected]
        headline = own[0]
        play.lead_with_entry(headline)
        for entry in (*later, *anew):
            entry.retold_by, entry.folded = headline.seq, True
        cards = _cards(own, anew)
        for card in cards:
            card.news = self._news(card, [*later, *anew], is_first=card is cards[0]) or None
        self._mark(retelling.marks, headline.seq)
        self.rewrite["shown"] += [[each.step, each.seq] for each in (*later, *anew)]

    def _retell(self, entry: Entry) -> Entry:
        # A copy has no seats, and a replay there makes some up.
        seats = (each for each in entry.readers.split() if Seat.find(each))
        audience, whole = Audience(entry.public, " ".join(seats)), entry.facts_for(gm=True)
        told = Told(entry.kind, entry.facts)
        self.play.tell(told, audience, for_gm=Told(entry.kind, whole), quiet=entry.quiet)
        new = self.play.entries[-1]
        new.step, new.chain, new.replay = entry.step, entry.chain, entry.replay
        new.author_id, new.replaces = entry.author_id, entry.replaces
        return new

    def _news(self, card: Entry, retold: list[Entry], *, is_first: bool) -> dict[str, journal.News]:
        news = {}
        for seat, all_lines in self.lines.items():
            if is_first if seat.is_gm else journal.may_read(seat, card):
                has_more = any(it.folded and journal.may_read(seat, it) for it in retold)
                told = journal.card_for(card, seat).text
                lines = [each for each in all_lines if in_language(each) not in told]
                if lines or has_more:
                    reader = Role.GM.value if seat.is_gm else str(seat.pk)
                    news[reader] = journal.News(lines=lines, retold=has_more)
        return news

    def _mark(self, marks: Marks, revised: int) -> None:
        """It lists only the marks that change, which is what undoing it will reverse."""
        already = history.undone_among(marks)
        marks = {seq: it for seq, it in marks.items() if it[1] != (seq in already)}
        for undone, listed in ((True, self.rewrite["struck"]), (False, self.rewrite["shown"])):
            listed += [[step, seq] for seq, (step, wanted) in marks.items() if wanted == undone]
            history.mark([seq for _step, seq in listed], undone=undone, revised=revised)


def write_difference(play: Play, outcome: Outcome) -> None:
    state = current.state
    for row, record in outcome.born.items():
        state.write(row, record)
    rows = {row_at(key): values for key, values in outcome.divergence.side(1).items()}
    loading.fetch(state, rows)
    # The library first, since it may set the limits of other rows.
    for row in sorted(filter(state.held, rows), key=lambda each: each.is_game):
        play.change(row, **rows[row])


def _cards(own: list[Entry], anew: list[Entry]) -> list[Entry]:
    """One for each audience: the corrected result where there is one, or else the rewrite's own."""
    loud = sorted((it for it in anew if not it.quiet), key=lambda it: not it.replay)
    by_audience = {(it.public, it.readers): it for it in reversed([*loud, *own])}
    cards = [it for key, it in by_audience.items() if key[0]]
    cards = cards or [it for key, it in by_audience.items() if key[1]] or [*by_audience.values()]
    for entry in (*own, *anew):
        entry.folded = not any(entry is card for card in cards)
    return cards


def _outcome(entry: Entry) -> str:
    card = card_of(entry.kind, entry.facts_for(gm=True))
    return " · ".join(plain(each) for each in (card.title, card.result) if each)


def _title(entries: list[Entry]) -> str:
    standing = sorted(entries, key=lambda it: (it.undone, it.seq != it.step, not it.replay))
    return journal.title_for_gm(standing[0]) if standing else ""
