"""Undo: a move is dropped with the answers to its prompts, or a rewrite is reversed."""

from collections.abc import Sequence
from functools import partial

from django import forms
from django.utils.translation import gettext, gettext_lazy

from campaign.table import moves
from campaign.table.actions import GM, action
from campaign.table.cards import Card, card_of, entry_kind
from campaign.table.journal import title_for_gm
from campaign.table.models import Entry, Facts
from campaign.table.moves import Line, Rewrite
from campaign.table.past.applying import Choices, Marks, RewriteForm, Rewriting, new_rewrite
from campaign.table.past.owed_throws import settle_throws
from campaign.table.past.rewinding import fields_known
from campaign.table.past.rewriting import Plan
from campaign.table.play import Audience, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.state import history
from campaign.table.wording import phrase


class UndoForm(RewriteForm):
    alone = forms.BooleanField(label=gettext_lazy("Keep what led to it"), required=False)
    # For a corrected result, whose undo otherwise takes back only the correction.
    wholly = forms.BooleanField(label=gettext_lazy("Undo the whole action"), required=False)


@action(UndoForm, by=GM, rewrites=True)
def undo(play: Play, *, entry: int, alone: bool, wholly: bool, choices: Choices) -> None:
    target = standing_entry(entry)
    headline = _headline(target, wholly=wholly)
    if (former := moves.rewrite_of(headline)) is not None:
        plan, rewrite, marks, links = _reversal(headline, former)
    else:
        plan, rewrite, marks, links = _removal(headline, alone=alone)
    marks |= {link.seq: (link.step, True) for link in links if link.retold_by != headline.seq}
    rewriting = Rewriting(play, plan, rewrite, choices)
    retelling = rewriting.write(marks, links, title_for_gm(_quoted(links)[0]))
    rewriting.tell(retelling, partial(announce, play, links))
    settle_throws(entry)
    for told in play.entries:
        told.undoes = None if told.retold_by else headline.chain


def standing_entry(seq: int) -> Entry:
    target = history.entry(seq)
    if target is None:
        raise RefusalError(gettext("The journal has no entry %d.") % seq, field="entry")
    if not target.undoable:
        raise RefusalError(gettext("This entry cannot be undone."))
    if target.undone:
        raise stale(gettext("This was already undone."))
    return target


def _headline(target: Entry, *, wholly: bool) -> Entry:
    teller = history.entry(target.retold_by) if target.retold_by and not wholly else None
    rewrite = moves.rewrite_of(teller) if teller and not teller.undone else None
    if teller and rewrite and rewrite["action"] == "correct" and target.step in rewrite["chosen"]:
        return teller
    return history.entry(target.step) or target


def _removal(headline: Entry, *, alone: bool) -> tuple[Plan, Rewrite, Marks, list[Entry]]:
    chain = history.of_chains({headline.chain})
    steps = {headline.step} if alone else {it.step for it in chain if not it.undone}
    links = [it for it in chain if it.step in steps and not it.undone]
    changes = [change for it in chain if it.step in steps for change in it.changes]
    if not all(fields_known(it["model"]) >= it["fields"].keys() for it in changes):
        cause = gettext("This entry dates from an earlier version, and can no longer be undone.")
        raise RefusalError(cause)
    now = Line.of(moves.rewrites_after(min(steps)).values())
    plan = Plan(now, now | Line(stands=dict.fromkeys(steps, False)), steps)
    marks: Marks = {}
    if headline.undoes is not None:  # An undo of the first release, which lists nothing.
        taken = (it for it in history.of_chains({headline.undoes}) if it.revised == headline.seq)
        marks = {it.seq: (it.step, False) for it in taken}
    stays = next(moves.as_first_played(headline.seq - 1)).stays
    return plan, new_rewrite("undo", sorted(steps), stays=stays), marks, links


def _reversal(headline: Entry, former: Rewrite) -> tuple[Plan, Rewrite, Marks, list[Entry]]:
    """The moves that it changed are put back as they were.

    If a later rewrite has touched any move before it, they are played again too.
    """
    places = places_in(former)
    rewrites = moves.rewrites_after(min(places, default=headline.seq))
    later = {seq: each for seq, each in rewrites.items() if seq > headline.seq}
    is_intact = all(place > headline.seq for each in later.values() for place in places_in(each))
    corrections = moves.corrections_in(later)
    taken_back = history.undone_among(corrections)
    corrected = {place for seq, place in corrections.items() if seq not in taken_back}
    changed = {*map(int, former["versions"])}
    if corrected & changed & {*former["chosen"]}:
        raise stale(gettext("It has been corrected again since. Undo that correction first."))
    now = Line.of(rewrites.values())
    then = Line.of(each for seq, each in rewrites.items() if seq < headline.seq)
    put_back = Line(
        {place: then.versions.get(place) for place in changed - corrected},
        dict.fromkeys(former["dropped"], True) | dict.fromkeys(former["restored"], False),
    )
    plan = Plan(now, now | put_back, places, trusted_before=headline.seq if is_intact else 0)
    marks = {
        seq: (step, undone)
        for undone, listed in ((False, former["struck"]), (True, former["shown"]))
        for step, seq in listed
        if step not in corrected or step in put_back.stands
    }
    links = [each for each in history.of_chains({headline.seq}) if not each.undone]
    if former["action"] == "correct":
        retold = (history.entry(seq) for step, seq in former["shown"] if step in former["chosen"])
        links += [each for each in retold if each and not each.undone]
    return plan, new_rewrite("undo", former["chosen"], stays=former["stays"]), marks, links


def places_in(rewrite: Rewrite) -> set[int]:
    return {*map(int, rewrite["versions"]), *rewrite["dropped"], *rewrite["restored"]}


def _quoted(links: Sequence[Entry]) -> list[Entry]:
    """An entry for each audience of these, their headline for preference."""
    links = sorted(links, key=lambda link: (link.seq != link.step and not link.replay, link.step))
    links.sort(key=lambda link: link.kind != "undo")
    public = [link for link in links if link.public]
    by_readers = {link.readers: link for link in reversed(links) if link.readers}
    return public[:1] or list(by_readers.values()) or links[:1]


def announce(play: Play, links: Sequence[Entry], *, corrected: bool = False) -> None:
    """Tell exactly those who read these entries, quoting one that they could read."""
    for link in _quoted(links):
        if link.kind == "undo":
            restored = not link.facts.get("restored")
            told = undone(**{**link.facts, "restored": restored, "corrected": False})
            whole = link.facts_for(gm=True)["facts"]
        else:
            quoted = {"version": link.version, "kind": link.kind, "facts": link.facts}
            told = undone(seq=link.seq, corrected=corrected, **quoted)
            whole = link.facts_for(gm=True)
        for_gm = undone(**{**told.facts, "facts": whole})
        play.tell(told, Audience(link.public, link.readers), for_gm=for_gm, quiet=link.quiet)


@entry_kind("undo")
def undone(
    *,
    seq: int,
    version: int = 1,
    kind: str,
    facts: Facts,
    restored: bool = False,
    corrected: bool = False,
) -> Card:
    """It quotes the entry that it undoes or restores."""
    sentence = gettext("Restored: %(what)s") if restored else gettext("Undone: %(what)s")
    sentence = gettext("Corrected: %(what)s") if corrected else sentence
    title = phrase(sentence, what=card_of(kind, facts).title)
    return Card(title, api={"restores" if restored else "undoes": seq})
