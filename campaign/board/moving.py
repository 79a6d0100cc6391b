"""A drag is measured as it goes, and only its drop is stored."""

from typing import TypedDict

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.board.fields import TokenForm, coordinate_field
from campaign.board.models import Token
from campaign.board.noticing import remember_way
from campaign.board.walking import plan_move
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, entry_kind
from campaign.table.hiding import as_read_by
from campaign.table.models import Seat
from campaign.table.pages import seated
from campaign.table.play import Play, gm_and
from campaign.table.refusals import RefusalError, already_done
from campaign.table.wording import bold, distance_words, phrase
from rules.board import Point


class MoveForm(TokenForm):
    x = coordinate_field()
    y = coordinate_field()


class Measure(TypedDict):
    x: float
    y: float
    path: tuple[Point, ...]
    text: str
    warnings: list[str]
    refused: str


@action(MoveForm, by=SEATED)
def move_token(play: Play, *, token: Token, x: float, y: float) -> None:
    move = plan_move(play.seat, token, (x, y))
    if move.end == token.place:
        raise already_done()
    play.refuse_or_warn(move.objection)
    play.warnings += move.warnings
    if move.is_walked:
        remember_way(play, token, move.way.points)
    counted = {"walked": move.stride.used, "walked_in": move.turn} if move.turn else {}
    play.change(token, x=move.end[0], y=move.end[1], **counted)
    moved = token_moved(who=token.creature.name, metres=round(move.way.metres, 2))
    play.tell(moved, gm_and(play.seat), quiet=True)


@entry_kind("token_moved")
def token_moved(*, who: str, metres: float) -> Card:
    sentence = _("%(who)s moves %(distance)s")
    return Card(phrase(sentence, who=bold(who), distance=distance_words(metres)))


@require_safe
@never_cache
@seated
def measure(request: HttpRequest, seat: Seat) -> HttpResponse:
    """What `move_token` would do with the same fields."""
    try:
        asked = MoveForm(request.GET, seat=seat).arguments()
    except RefusalError as refusal:
        return refusal.as_response()
    measured = _measured(seat, asked["token"], (asked["x"], asked["y"]))
    return JsonResponse(as_read_by(seat, measured))


def _measured(seat: Seat, token: Token, point: Point) -> Measure:
    try:
        move = plan_move(seat, token, point)
    except RefusalError as refusal:
        return Measure(x=token.x, y=token.y, path=(), text="", warnings=[], refused=str(refusal))
    objections = [move.objection] if move.objection and seat.is_gm else []
    return {
        "x": move.end[0],
        "y": move.end[1],
        "path": move.way.points,
        "text": move.text,
        "warnings": [*objections, *move.warnings],
        "refused": "" if seat.is_gm else move.objection,
    }
