"""Undo, for every action at once: it reverts what the recorder captured for a chain."""

from django import forms
from django.apps import apps
from django.utils.translation import gettext, gettext_lazy

from campaign.table.actions import GM, action
from campaign.table.cards import Card, card_of, phrase, plain, presents
from campaign.table.forms import ActionForm
from campaign.table.models import Entry, Facts, GameRow
from campaign.table.panels import panel
from campaign.table.play import Audience, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.view import View, section


class UndoForm(ActionForm):
    entry = forms.IntegerField(label=gettext_lazy("Entry"), min_value=1, max_value=2**53)
    keep_later = forms.BooleanField(label=gettext_lazy("Keep later changes"), required=False)


@action(UndoForm, by=GM)
def undo(play: Play, *, entry: int, keep_later: bool) -> None:
    chain = _chain_of(play, entry)
    conflicts = [
        conflict
        for link in reversed(chain)
        for change in reversed(link.changes)
        for conflict in _revert(play, change)
    ]
    if conflicts and not keep_later:
        raise stale(
            gettext("Changed again since: %s.") % ", ".join(conflicts),
            retry={"label": gettext("Undo the rest"), "fields": {"keep_later": "true"}},
        )
    _announce(play, chain)
    entries, now = play.campaign.entries, play.entries[0].seq
    entries.filter(chain=chain[0].chain).update(undone=True, revised=now)
    if chain[0].undoes is None:
        play.undoes = chain[0].chain
    else:
        # Undoing an undo restores its target, which can then be undone afresh.
        entries.filter(chain=chain[0].undoes).update(undone=False, revised=now)
        play.undoable = False


def _chain_of(play: Play, seq: int) -> list[Entry]:
    target = play.campaign.entries.filter(seq=seq).first()
    if target is None:
        raise RefusalError(gettext("The journal has no entry %d.") % seq, field="entry")
    if not target.undoable:
        raise RefusalError(gettext("This entry cannot be undone."))
    if target.undone:
        raise stale(gettext("This was already undone."))
    return sorted(play.campaign.entries.filter(chain=target.chain), key=lambda link: link.seq)


def _revert(play: Play, change: Facts) -> list[str]:
    """Take one change back, and name the fields left alone because they changed again."""
    row: GameRow = apps.get_model(change["model"])._default_manager.get(pk=change["id"])
    values, conflicts = {}, []
    for field, (before, after) in change["fields"].items():
        current = getattr(row, field)
        if field in row.counters:
            values[field] = current - (after - before)
        elif current in (after, before):
            values[field] = before
        else:
            conflicts.append(
                f"{row} ({getattr(row._meta.get_field(field), 'verbose_name', field)})"
            )
    play.change(row, **values)
    return conflicts


def _announce(play: Play, chain: list[Entry]) -> None:
    """Tell exactly those who read the chain, quoting an entry that they could read."""
    public = [link for link in chain if link.public]
    by_reader = {link.reader_id: link for link in reversed(chain) if link.reader_id}
    for link in public[:1] or list(by_reader.values()) or chain[:1]:
        if link.undoes is None:
            facts = {"kind": link.kind, "facts": link.facts}
            gm_facts = {"facts": link.facts_for(gm=True)} if link.gm_facts else {}
        else:
            facts, gm_facts = {**link.facts, "restored": True}, link.gm_facts
        audience = Audience(link.public, link.reader_id)
        play.tell("undo", audience, facts, gm_facts=gm_facts, quiet=link.quiet)


@presents("undo")
def undo_card(facts: Facts) -> Card:
    restored = facts.get("restored")
    sentence = gettext("Restored: %(what)s") if restored else gettext("Undone: %(what)s")
    return Card(phrase(sentence, what=card_of(facts["kind"], facts["facts"]).title))


@section("undo", follows_journal=True)
def next_to_undo(view: View) -> Facts | None:
    """What the GM's one-tap button would take back."""
    if not view.seat.is_gm:
        return None
    loud = view.seat.campaign.entries.filter(quiet=False, undoable=True, undone=False, undoes=None)
    entry = loud.order_by("-seq").first()
    if entry is None:
        return None
    return {"seq": entry.seq, "title": plain(card_of(entry.kind, entry.facts_for(gm=True)).title)}


panel("undo", "table/undo.html", slot="header", order=20, by=GM, needs=["undo"])
