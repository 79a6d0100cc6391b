"""Preparing a fight, starting it, bringing creatures in, ending it and leaving its enemies."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.prompts.causes import withdraw
from campaign.creatures.prompts.models import Prompt
from campaign.creatures.sheets import access
from campaign.creatures.sheets.creation import PREPARED, enemy_revealed, reveal_together
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.lifetime import lift, stop_concentrating
from campaign.creatures.statuses.models import Affliction
from campaign.table.actions import GM, action
from campaign.table.forms import ActionForm, DiceForm, RowField, RowsField, field_of
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.wording import name_list
from combat.fights import cards
from combat.fights.flow import pass_turn, running_fight, save_order, spend_round
from combat.fights.groups import fellow_in
from combat.fights.initiative import ask_for_initiative, rolled_in
from combat.fights.models import Encounter, Fight
from rules.turns import Order, Place

MAX_ENCOUNTERS = 100


class PrepareForm(ActionForm):
    name = field_of(Encounter, "name")
    enemies = RowsField(access.enemies, label=_("Enemies"), required=False)
    lurking = RowsField(access.enemies, label=_("Stay hidden at the start"), required=False)


class EncounterForm(ActionForm):
    encounter = RowField(lambda seat: Encounter.where(), label=_("Encounter"))


class StartForm(DiceForm):
    encounter = RowField(lambda seat: Encounter.where(), label=_("Encounter"), required=False)
    ask = forms.BooleanField(label=_("Players roll their own initiative"), required=False)


class JoinForm(DiceForm):
    creature = RowField(access.visible, label=_("Character"))


@action(PrepareForm, by=GM)
def prepare_encounter(
    play: Play, *, name: str, enemies: list[Creature], lurking: list[Creature]
) -> None:
    everyone = list(dict.fromkeys(str(each.pk) for each in (*enemies, *lurking)))
    if not everyone:
        raise RefusalError(gettext("Choose at least one enemy."), field="enemies")
    if len(Encounter.where()) >= MAX_ENCOUNTERS:
        raise RefusalError(gettext("A campaign has at most %d of these.") % MAX_ENCOUNTERS)
    play.create(Encounter, name=name, enemies=everyone, lurking=[str(e.pk) for e in lurking])
    play.tell(PREPARED(who=name), GM_ALONE)


@action(EncounterForm, by=GM)
def discard_encounter(play: Play, *, encounter: Encounter) -> None:
    play.change(encounter, archived=True)
    play.tell(cards.DISCARDED(what=encounter.name), GM_ALONE)


@action(StartForm, by=GM)
def start_fight(play: Play, *, encounter: Encounter | None, ask: bool) -> None:
    """With a fight under way, a prepared encounter joins it as reinforcements."""
    fight = Fight.current()
    if fight.is_on and encounter is None:
        raise stale(gettext("A fight is already under way."))
    name = encounter.name if encounter else ""
    entry = cards.reinforcements if fight.is_on else cards.fight_started
    audience = GM_ALONE if fight.is_on else EVERYONE
    play.tell(entry(), audience, for_gm=entry(name=name), headline=True)
    enemies = Creature.among(encounter.enemies) if encounter else Creature.where(hidden=False)
    foes = [each for each in enemies if each.is_enemy and each.hp]
    if encounter:
        play.change(encounter, archived=True)
        reveal_together(play, (each for each in foes if str(each.pk) not in encounter.lurking))
    if fight.is_on:
        _bring_in(play, [each for each in foes if str(each.pk) not in fight.order])
    else:
        _begin(play, name, [*access.fighting_with_the_party(play.seat), *foes], ask=ask)


def fight_against(play: Play, foe: Creature) -> None:
    """Other enemies stay out of it, even those in sight."""
    if Fight.current().is_on:
        join_fight(play, creature=foe)
    else:
        play.tell(cards.fight_started(), EVERYONE, headline=True)
        _begin(play, foe.name, [*access.fighting_with_the_party(play.seat), foe], ask=False)


def _begin(play: Play, name: str, fighters: list[Creature], *, ask: bool) -> None:
    if not fighters:
        raise RefusalError(gettext("Nobody can fight yet. Add an enemy, and invite your players."))
    asked = [each for each in fighters if ask and each.holder_id]
    order = Order(tuple(Place(str(each.pk), is_player=True) for each in asked))
    order = rolled_in(play, order, [each for each in fighters if each not in asked])
    fight = Fight.current()
    values = fight.values_for(order, moment=play.token())
    play.change(fight, is_on=True, name=name, first_moment=values["moment"], **values)
    for creature in asked:
        ask_for_initiative(play, creature)
    if not asked:
        pass_turn(play, order)


@action(JoinForm, by=GM)
def join_fight(play: Play, *, creature: Creature) -> None:
    if str(creature.pk) in running_fight().order:
        raise stale(gettext("%s is already in the fight.") % creature)
    _bring_in(play, [creature])


@enemy_revealed.listen()
def _join_when_revealed(play: Play, creature: Creature) -> None:
    fight = Fight.current()
    can_fight = fight.is_on and creature.hp and not creature.is_neutral
    if can_fight and all(place.who != str(creature.pk) for place in fight.order.places):
        _bring_in(play, [creature])


def _bring_in(play: Play, creatures: list[Creature]) -> None:
    order = Fight.current().order
    joining = [each for each in creatures if fellow_in(order, each)]
    save_order(play, rolled_in(play, order, creatures))
    if joining:  # They roll no initiative, whose card would say so.
        play.tell(cards.JOINED(who=name_list(each.name for each in joining)), GM_ALONE)


@action(ActionForm, by=GM)
def end_fight(play: Play) -> None:
    fight = running_fight()
    play.tell(cards.FIGHT_ENDED(), EVERYONE)
    if fight.round:
        spend_round(play, fight.order)
    emptied = fight.values_for(Order(), moment=play.token())
    play.change(fight, is_on=False, name="", announced={}, attacks={}, **emptied)
    # Statuses that last some turns end too: those turns would take only seconds.
    lift(play, filter(_ends_with_the_fight, Affliction.where()))
    withdraw(play, (each for each in Prompt.where(lapses=True) if not each.creature.archived))


def _ends_with_the_fight(affliction: Affliction) -> bool:
    master = affliction.source
    is_masterless = affliction.until == "duel" and master and (master.archived or not master.hp)
    is_brief = affliction.turns or affliction.follows_its_source
    return bool(affliction.until == "fight" or is_brief or is_masterless)


@action(ActionForm, by=GM)
def leave_enemies(play: Play) -> None:
    """So that phones stop offering them as targets. The fallen are removed, the others hidden."""
    enemies = Creature.where(is_enemy=True, hidden=False)
    if not enemies or Fight.current().is_on:
        raise stale(gettext("There is no enemy to leave behind, or the fight is still on."))
    whole = cards.LEFT_BEHIND(who=", ".join(each.name for each in enemies))
    seen = ", ".join(each.name for each in enemies if not access.is_concealed(each))
    play.tell(cards.LEFT_BEHIND(who=seen), EVERYONE if seen else GM_ALONE, for_gm=whole)
    for enemy in enemies:
        if enemy.hp and not enemy.dead:
            play.change(enemy, hidden=True)
        else:
            stop_concentrating(play, enemy)
            play.change(enemy, archived=True)
