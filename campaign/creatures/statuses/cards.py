"""How a status reads, in the journal and on a sheet."""

from typing import TypedDict, Unpack

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.content.rulebook import rulebook
from campaign.creatures.prompts.models import Ends
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import Naming, ability_label, naming
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses import conditions
from campaign.creatures.statuses.conditions import breath_rounds, known_afflictions, stops_breath
from campaign.creatures.statuses.models import Affliction
from campaign.table.actions import GM
from campaign.table.cards import Card, EntryKind, entry_kind
from campaign.table.panels import panel
from campaign.table.play import GM_ALONE, Audience, Play, gm_and
from campaign.table.time_words import duration_words, minutes_left
from campaign.table.view import View
from campaign.table.wording import bold, in_language, phrase
from rules.durations import MINUTE, ROUND
from rules.packs import Status, Text, Tick
from rules.statuses import Condition


class StatusFacts(Naming, Ends, total=False):
    who: str
    key: str
    name: Text
    text: Text
    degree: Text
    cause: Text
    source: str
    saving: str
    amount: int | None
    held: bool  # By a spell.
    remains: bool  # It is still in force on the creature, perhaps from another cause.
    topic: str


def audience_of_status(affliction: Affliction) -> Audience:
    if affliction.secret:
        source = affliction.source
        insiders = gm_and(affliction.creature.holder, source.holder if source else None)
        return access.onlookers(affliction.creature, insiders if affliction.confided else GM_ALONE)
    return access.onlookers(affliction.creature)


def status_facts(affliction: Affliction, *, for_gm: bool) -> StatusFacts:
    status, source = rulebook().statuses[affliction.status], affliction.source
    is_named = source and (for_gm or not access.is_concealed(source))
    facts: StatusFacts = {
        "key": status.key,
        "name": status.name,
        "text": status.text,
        "degree": next((each.name for each in status.degrees if each.key == affliction.degree), ""),
        "source": source.name if source and is_named else "",
        "cause": affliction.cause,
        "turns": affliction.turns,
        "seconds": affliction.seconds,
        "until": affliction.until,
        "saving": affliction.saving,
        "amount": affliction.amount,
        "held": affliction.spell_id is not None,
    }
    return {**facts, **naming()}


def tell_status(
    play: Play, kind: EntryKind[...], affliction: Affliction, *, quiet: bool = False
) -> None:
    if not play.has_journal:
        return
    creature = affliction.creature
    remains = any(each.status.key == affliction.status for each in conditions.in_force(creature))
    told, for_gm = (
        kind(who=creature.name, remains=remains, **status_facts(affliction, for_gm=gm))
        for gm in (False, True)
    )
    play.tell(told, audience_of_status(affliction), for_gm=for_gm, quiet=quiet)


def tell_turn_lost(play: Play, creature: Creature, cause: Status) -> None:
    """A circumstance, such as hunger, has the topic of its rule as its key."""
    topic = "" if cause == rulebook().statuses.get(cause.key) else cause.key
    told = turn_lost(who=creature.name, key=cause.key, name=cause.name, topic=topic)
    play.tell(told, access.onlookers(creature))


def turns_words(turns: int) -> str:
    return ngettext("%d turn", "%d turns", turns) % turns


def ends_words(ends: Ends) -> list[str]:
    words = []
    if turns := ends.get("turns"):
        words.append(turns_words(turns) if isinstance(turns, int) else _("%s turns") % turns)
    if seconds := ends.get("seconds"):
        words.append(minutes_left(seconds))
    if until := ends.get("until"):
        words.append(str(Affliction.Until(until).label))
    return words


def details(facts: StatusFacts) -> str:
    """Such as `3 turns · Cause: Frost · Source: Prowler 1`."""
    save = facts.get("saving")
    parts = [
        in_language(facts["degree"]),
        *ends_words(facts),
        _("until a save succeeds (%s)") % ability_label(facts, save) if save else "",
        _("while the spell is held") if facts.get("held") else "",
        _("%d HP a turn") % facts["amount"] if facts["amount"] is not None else "",
        _("Cause: %s") % in_language(facts["cause"]) if facts["cause"] else "",
        _("Source: %s") % facts["source"] if facts["source"] else "",
    ]
    line = " · ".join(filter(None, parts))
    return line[:1].upper() + line[1:]


@entry_kind("status_given")
def status_given(**facts: Unpack[StatusFacts]) -> Card:
    sentence = _("%(who)s gains the status %(status)s")
    return _card(sentence, facts, details(facts), in_language(facts["text"]))


@entry_kind("status_spent")
def status_spent(**facts: Unpack[StatusFacts]) -> Card:
    sentence = _("The status %(status)s of %(who)s is already over")
    return _card(sentence, facts, details(facts), _("Its turns passed while it was awaited."))


@entry_kind("status_changed")
def status_changed(**facts: Unpack[StatusFacts]) -> Card:
    return _card(_("The status %(status)s of %(who)s changes"), facts, details(facts))


@entry_kind("status_lifted")
def status_lifted(**facts: Unpack[StatusFacts]) -> Card:
    if facts["remains"]:
        return _card(_("%(who)s is still %(status)s, with one cause fewer"), facts)
    return _card(_("%(who)s loses the status %(status)s"), facts)


@entry_kind("status_resisted")
def status_resisted(**facts: Unpack[StatusFacts]) -> Card:
    return _card(_("%(who)s is immune to the status %(status)s"), facts)


@entry_kind("turn_lost")
def turn_lost(**facts: Unpack[StatusFacts]) -> Card:
    return _card(_("%(who)s misses a turn: %(status)s"), facts)


@entry_kind("turn_cut_short")
def turn_cut_short(**facts: Unpack[StatusFacts]) -> Card:
    return _card(_("%(who)s loses the turn under way: %(status)s"), facts)


def _card(sentence: str, facts: StatusFacts, *working: str) -> Card:
    title = phrase(sentence, who=bold(facts["who"]), status=bold(in_language(facts["name"])))
    topic = facts.get("topic") or f"status-{facts['key']}"
    return Card(title, working=[*filter(None, working)], topics=[topic])


class StatusSummary(TypedDict, total=False):
    id: str
    key: str
    name: str
    text: str
    tone: str
    icon: str
    left: str
    # On its victim's own sheet.
    details: str
    remedy: str
    # There, for the GM's form.
    until: str
    saving: str
    amount: int | None
    degree: str
    turns: int | None
    minutes: int | None
    source: str | None
    breath: int | None
    degrees: list[tuple[str, str]]
    ticks: bool


def status_summaries(view: View, creature: Creature, *, own: bool = False) -> list[StatusSummary]:
    """A confided secret shows on its victim's `own` sheet, and never as a badge."""
    if not creature.current_afflictions:  # Most have none, and this spares each a remembered call.
        return []
    return [
        _summary(view, each, own=own)
        for each in known_afflictions(creature)
        if view.seat.is_gm or not each.secret or (own and each.confided)
    ]


def _summary(view: View, affliction: Affliction, *, own: bool) -> StatusSummary:
    book = rulebook()
    status = book.statuses[affliction.status]
    shown: StatusSummary = {
        "id": str(affliction.pk),
        "key": status.key,
        "name": in_language(status.name),
        "text": in_language(status.text),
        "tone": "secret" if affliction.secret else status.tone,
        "icon": status.shown_icon,
        "left": _left(affliction),
    }
    if own:
        shown["details"] = details(status_facts(affliction, for_gm=view.seat.is_gm))
        shown["remedy"] = in_language(status.remedy or "")
    if own and view.seat.is_gm:
        shown |= {
            "until": affliction.until,
            "saving": affliction.saving,
            "amount": affliction.amount,
            "degree": affliction.degree,
            "turns": affliction.turns or None,
            "minutes": -(-affliction.seconds // MINUTE) or None,
            "source": affliction.stored("source_id"),
            "breath": _breath_left(affliction) if stops_breath(affliction) else None,
            "degrees": [(each.key, in_language(each.name)) for each in status.degrees],
            "ticks": bool(Condition(status).has(Tick)),
        }
    return shown


def _breath_left(affliction: Affliction) -> int:
    """The rounds before its victim drops."""
    return max(0, breath_rounds(affliction.creature)[1] - affliction.elapsed)


def _left(affliction: Affliction) -> str:
    if stops_breath(affliction):
        rounds = _breath_left(affliction)
        return duration_words(rounds * ROUND) if rounds else ""
    if affliction.turns:
        return turns_words(affliction.turns)
    return minutes_left(affliction.seconds) if affliction.seconds else ""


panel("give-status", "creatures/statuses/give.html", slot="moves", order=15, by=GM)
