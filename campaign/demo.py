"""A campaign ready to play: four castaways, and what lurks at the ford."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from campaign.accounts.links import first_account
from campaign.accounts.models import Account
from campaign.characters import access
from campaign.characters.models import ABILITY_FIELDS, Creature, Item, Skill
from campaign.table.cards import Card, presents
from campaign.table.models import Campaign, Facts, Role, Seat
from campaign.table.play import EVERYONE, Play
from campaign.table.tables import open_table

# What other features add to the demo, given its prowlers.
ADDITIONS: list[Callable[[Play, list[Creature]], None]] = []


@transaction.atomic
def create_demo(language: str, account: Account | None = None, *, scenario: bool = True) -> Campaign:
    with translation.override(language):
        name, owner = _("The Drowned Shores"), account or first_account()
        gm = open_table(name=name, account=owner, demo_language=language)
        play = Play(gm, faces=None, undoable=False)
        _castaways(play)
        prowlers = _prowlers(play)
        _hollow(play)
        for add in ADDITIONS:
            add(play, prowlers)
        play.tell("demo_opening", EVERYONE, {})
        play.write_journal()
    return gm.campaign


def ensure_demo(language: str) -> Campaign:
    return _demos().first() or create_demo(language)


@transaction.atomic
def issue_demo_tokens(campaign: Campaign) -> tuple[str, list[str]]:
    """The GM's token, and one per character, each on a seat that makes way for a person."""
    gm = campaign.seats.get(role=Role.GM)
    tokens = []
    for character in access.party(gm):
        seat = campaign.seats.create(role=Role.PLAYER, name=character.name, stand_in=True)
        Creature.objects.filter(pk=character.pk).update(holder=seat)
        tokens.append(seat.issue_token())
    return gm.issue_token(), tokens


def translate_unplayed_demo(language: str) -> None:
    """The demo was written in the terminal's language, before any GM showed theirs."""
    for old in _demos().exclude(demo_language=language).filter(last_seq=1):
        if not Seat.objects.filter(campaign=old).exclude(role=Role.GM).exists():
            invitation = {"invite_token": old.invite_token, "join_code": old.join_code}
            old.delete()
            Campaign.objects.filter(pk=create_demo(language).pk).update(**invitation)


def _demos() -> QuerySet[Campaign]:
    return Campaign.objects.exclude(demo_language="").order_by("created_at")


def _castaways(play: Play) -> None:
    maelle = _creature(play, "Maëlle", (3, 2, 1, 0, 1, 0), 18, concept=_("Scout"), hue=0)
    _item(play, maelle, _("Hatchet"), "melee", 1, damage_types={"slashing": 0})
    _item(play, maelle, _("Sling"), "ranged", dice="1d4")
    _item(play, maelle, _("Padded jacket"), "armour", 1)
    _item(play, maelle, _("Compass"), "compass")
    _skills(play, maelle, (_("Survival"), "con", 2), (_("Perception"), "wil", 1))

    ilan = _creature(play, "Ilan", (1, 3, 0, 2, 0, 1), 15, concept=_("Mechanic"), hue=1)
    _item(play, ilan, _("Rivet gun"), "ranged", 1, damage_types={"piercing": 2})
    _item(play, ilan, _("Wrench"), "melee", damage_types={"bludgeoning": 0})
    _skills(play, ilan, (_("Repair"), "int", 2), (_("Stealth"), "agi", 1))

    sacha = _creature(play, "Sacha", (2, 0, 1, 2, 3, -1), 16, concept=_("Medic"), hue=2)
    _item(play, sacha, _("Staff"), "melee", damage_types={"bludgeoning": 1})
    _item(play, sacha, _("Hull plate"), "shield", 1)
    _item(play, sacha, _("Medical kit"), "kit", quantity=2)
    _item(play, sacha, _("Lung-bladder"), "decoy")
    _skills(play, sacha, (_("First aid"), "int", 2))

    noe = _creature(play, "Noé", (-1, 1, 0, 3, 1, 3), 12, concept=_("Linguist"), hue=3)
    _item(play, noe, _("Flare pistol"), "ranged", 1, damage_types={"flame": 2})
    lull: Facts = {"status": "cowed", "saving": "wil", "concentration": True}
    _item(play, noe, _("Lullaby"), "spell", text=_("An old song that stills a beast."), **lull)
    _item(play, noe, _("Notebook"))
    _skills(play, noe, (_("Persuasion"), "cha", 2), (_("Orientation"), "int", 1))


def _prowlers(play: Play) -> list[Creature]:
    prowlers = [
        _creature(
            play,
            _("Prowler %d") % number,
            (2, 2, 1, -1, 0, -2),
            12,
            is_enemy=True,
            hidden=number == 3,
            own_defence=2,
            gm_notes=_("Hunts in threes: two show themselves, the third circles behind."),
        )
        for number in (1, 2, 3)
    ]
    for prowler in prowlers:
        _item(play, prowler, _("Claws"), "melee", 1, damage_types={"frost": 2})
    return prowlers


def _hollow(play: Play) -> None:
    notes = _("Attacks minds, and hides again when he loses a duel.")
    marks = dict.fromkeys(("is_enemy", "hidden", "boss", "psychic"), True)
    _creature(play, "Hollow", (0, 2, 1, 3, 4, 2), 20, own_defence=1, gm_notes=notes, **marks)


def _creature(play: Play, name: str, scores: tuple[int, ...], hp: int, **more: object) -> Creature:
    abilities = dict(zip(ABILITY_FIELDS.values(), scores, strict=True))
    return play.create(Creature, name=name, hp=hp, hp_max=hp, **abilities, **more)


def _item(
    play: Play, creature: Creature, name: str, kind: str = "other", bonus: int = 0, **more: object
) -> None:
    play.create(Item, creature=creature, name=name, kind=kind, bonus=bonus, **more)


def _skills(play: Play, creature: Creature, *skills: tuple[str, str, int]) -> None:
    for name, ability, bonus in skills:
        play.create(Skill, creature=creature, name=name, ability=ability, bonus=bonus)


@presents("demo_opening")
def opening_card(facts: Facts) -> Card:
    text = _(
        "Your escape pod has sunk in the marsh, five days’ walk from the ship. "
        "At the ford, two low shapes are rising from the reeds."
    )
    return Card(_("The Drowned Shores"), body=text, aloud=True)
