"""How a status reads, in the journal and on a sheet."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.content.rulebook import Rulebook, rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_label
from campaign.creatures.sheets.models import Affliction, Creature
from campaign.creatures.sheets.sight import is_concealed
from campaign.creatures.statuses.conditions import in_force
from campaign.table.cards import Card, presents
from campaign.table.models import Facts
from campaign.table.play import GM_ALONE, Audience, Play, gm_and
from campaign.table.time_words import minutes_left
from campaign.table.wording import bold, in_language, phrase
from rules.packs import Status


def audience_of_status(affliction: Affliction) -> Audience:
    if affliction.secret:
        source = affliction.source
        insiders = gm_and(affliction.creature.holder, source.holder if source else None)
        return access.onlookers(affliction.creature, insiders if affliction.confided else GM_ALONE)
    return access.onlookers(affliction.creature)


def status_facts(book: Rulebook, affliction: Affliction, *, for_gm: bool) -> Facts:
    status, source = book.statuses[affliction.status], affliction.source
    is_named = source and (for_gm or not is_concealed(source))
    return {
        **book.naming,
        "key": status.key,
        "name": status.name,
        "text": status.text,
        "degree": next((each.name for each in status.degrees if each.key == affliction.degree), ""),
        "source": source.name if source and is_named else "",
        **{
            name: getattr(affliction, name)
            for name in ("cause", "turns", "seconds", "until", "saving", "amount")
        },
        "held": affliction.spell_id is not None,
    }


def tell_status(play: Play, kind: str, affliction: Affliction, *, quiet: bool = False) -> None:
    book, creature = rulebook(), affliction.creature
    remains = any(each.status.key == affliction.status for each in in_force(book, creature))
    facts, gm_facts = (
        {**status_facts(book, affliction, for_gm=gm), "who": creature.name, "remains": remains}
        for gm in (False, True)
    )
    play.tell(kind, audience_of_status(affliction), facts, gm_facts=gm_facts, quiet=quiet)


def tell_turn_lost(play: Play, creature: Creature, cause: Status) -> None:
    """A circumstance, such as hunger, has the topic of its rule as its key."""
    topic = "" if cause == rulebook().statuses.get(cause.key) else cause.key
    facts = {"who": creature.name, "key": cause.key, "name": cause.name, "topic": topic}
    play.tell("turn_lost", access.onlookers(creature), facts)


def turns_words(turns: int) -> str:
    return ngettext("%d turn", "%d turns", turns) % turns


def ends_words(facts: Facts) -> list[str]:
    """Whichever comes first."""
    turns, ends = facts.get("turns"), []
    if turns:
        ends.append(turns_words(turns) if isinstance(turns, int) else _("%s turns") % turns)
    if isinstance(seconds := facts.get("seconds"), int) and seconds:
        ends.append(minutes_left(seconds))
    if until := facts.get("until"):
        ends.append(str(Affliction.Until(until).label))
    if save := facts.get("saving"):
        ends.append(_("until a save succeeds (%s)") % ability_label(facts, save))
    return [*ends, _("while the spell is held")] if facts.get("held") else ends


def details(facts: Facts) -> str:
    """Such as `3 turns · Cause: Frost · Source: Prowler 1`."""
    parts = [
        in_language(facts["degree"]),
        *ends_words(facts),
        _("%d HP a turn") % facts["amount"] if facts["amount"] is not None else "",
        _("Cause: %s") % in_language(facts["cause"]) if facts["cause"] else "",
        _("Source: %s") % facts["source"] if facts["source"] else "",
    ]
    line = " · ".join(filter(None, parts))
    return line[:1].upper() + line[1:]


@presents("status_given")
def status_given_card(facts: Facts) -> Card:
    sentence = _("%(who)s gains the status %(status)s")
    return _card(sentence, facts, details(facts), in_language(facts["text"]))


@presents("status_spent")
def status_spent_card(facts: Facts) -> Card:
    sentence = _("The status %(status)s of %(who)s is already over")
    return _card(sentence, facts, details(facts), _("Its turns passed while it was awaited."))


@presents("status_changed")
def status_changed_card(facts: Facts) -> Card:
    return _card(_("The status %(status)s of %(who)s changes"), facts, details(facts))


@presents("status_lifted")
def status_lifted_card(facts: Facts) -> Card:
    if facts["remains"]:
        return _card(_("%(who)s is still %(status)s, with one cause fewer"), facts)
    return _card(_("%(who)s loses the status %(status)s"), facts)


@presents("status_resisted")
def status_resisted_card(facts: Facts) -> Card:
    return _card(_("%(who)s is immune to the status %(status)s"), facts)


@presents("turn_lost")
def turn_lost_card(facts: Facts) -> Card:
    return _card(_("%(who)s misses a turn: %(status)s"), facts)


@presents("turn_cut_short")
def turn_cut_short_card(facts: Facts) -> Card:
    return _card(_("%(who)s loses the turn under way: %(status)s"), facts)


def _card(sentence: str, facts: Facts, *working: str) -> Card:
    title = phrase(sentence, who=bold(facts["who"]), status=bold(in_language(facts["name"])))
    topic = facts.get("topic") or f"status-{facts['key']}"
    return Card(title, working=[*filter(None, working)], topics=[topic])
