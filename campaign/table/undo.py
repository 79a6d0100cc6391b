"""Undo, for every action at once: it reverts what the recorder captured for a chain."""

from django import forms
from django.utils.translation import gettext, gettext_lazy

from campaign.table.actions import GM, action
from campaign.table.cards import Card, card_of, entry_kind
from campaign.table.forms import ActionForm
from campaign.table.models import Entry, Facts
from campaign.table.play import Audience, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.reverting import CREATED, built_upon, revert
from campaign.table.state import history
from campaign.table.wording import phrase

MOST_CONFLICTS_NAMED = 3


class EntryForm(ActionForm):
    entry = forms.IntegerField(label=gettext_lazy("Entry"), min_value=1, max_value=2**53)
    anyway = forms.BooleanField(label=gettext_lazy("Overwrite later changes"), required=False)


class UndoForm(EntryForm):
    alone = forms.BooleanField(label=gettext_lazy("Keep what led to it"), required=False)


@action(UndoForm, by=GM)
def undo(play: Play, *, entry: int, anyway: bool, alone: bool) -> None:
    chain = standing_chain(entry)
    links = with_its_answers(entry, chain) if alone else chain
    take_back(play, links, anyway=anyway)
    if links[0].undoes is None:
        play.undoes = links[0].chain
    else:
        # Undoing an undo restores what it took, which can then be undone afresh.
        chain = history.chain(links[0].undoes)
        taken = [link for link in chain if link.revised == links[0].step]
        history.mark(taken, undone=False, revised=play.entries[0].seq)
        play.undoable = False


def standing_chain(seq: int) -> list[Entry]:
    target = history.entry(seq)
    if target is None:
        raise RefusalError(gettext("The journal has no entry %d.") % seq, field="entry")
    if not target.undoable:
        raise RefusalError(gettext("This entry cannot be undone."))
    if target.undone:
        raise stale(gettext("This was already undone."))
    return history.chain(target.chain, undone=False)


def with_its_answers(seq: int, chain: list[Entry]) -> list[Entry]:
    """The step of this entry, and the later ones that answered a prompt raised on the way."""
    steps = {link.step for link in chain if link.seq == seq}
    raised: set[str] = set()
    for link in chain:
        if link.step in steps or raised & rows_changed_by(link):
            steps.add(link.step)
            created = (each for each in link.changes if each["fields"] == {"archived": CREATED})
            raised |= {change["id"] for change in created}
    return [link for link in chain if link.step in steps]


def rows_changed_by(entry: Entry) -> set[str]:
    return {change["id"] for change in entry.changes}


def take_back(play: Play, links: list[Entry], *, anyway: bool, quietly: bool = False) -> None:
    later, moved_on = built_upon(links), revert(play, links)
    if (later or moved_on) and not anyway:
        conflicts = " · ".join(list(dict.fromkeys(later or moved_on))[-MOST_CONFLICTS_NAMED:])
        cause = gettext("This would overwrite what came after: %s.") % conflicts
        raise stale(cause, retry=gettext("Correct anyway") if quietly else gettext("Undo anyway"))
    _announce(play, links, quietly=quietly)
    history.mark(links, undone=True, revised=play.entries[0].seq)


def _announce(play: Play, links: list[Entry], *, quietly: bool) -> None:
    """Tell exactly those who read the chain, quoting an entry that they could read."""
    links = sorted(links, key=lambda link: link.seq != link.step)
    public = [link for link in links if link.public]
    by_readers = {link.readers: link for link in reversed(links) if link.readers}
    for link in public[:1] or list(by_readers.values()) or links[:1]:
        if link.undoes is None:
            told = undone(seq=link.seq, version=link.version, kind=link.kind, facts=link.facts)
            whole = link.facts_for(gm=True)
        else:
            told = undone(**{**link.facts, "restored": True})
            whole = link.facts_for(gm=True)["facts"]
        for_gm = undone(**{**told.facts, "facts": whole})
        play.tell(
            told, Audience(link.public, link.readers), for_gm=for_gm, quiet=link.quiet or quietly
        )


@entry_kind("undo")
def undone(*, seq: int, version: int = 1, kind: str, facts: Facts, restored: bool = False) -> Card:
    """It quotes the entry that it undoes or restores."""
    sentence = gettext("Restored: %(what)s") if restored else gettext("Undone: %(what)s")
    title = phrase(sentence, what=card_of(kind, facts).title)
    return Card(title, api={"restores" if restored else "undoes": seq})
