"""A drag is measured as it goes, and only its drop is stored."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.board.fields import coordinate_field
from campaign.board.models import Token
from campaign.board.noticing import remember_way
from campaign.board.stage import stage_for
from campaign.board.tokens import TokenForm
from campaign.board.walking import plan_move
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, presents
from campaign.table.hiding import as_read_by
from campaign.table.models import Facts, Seat
from campaign.table.pages import seated
from campaign.table.play import Play, gm_and
from campaign.table.refusals import RefusalError, already_done
from campaign.table.wording import bold, distance_words, phrase
from rules.board import Point
from rules.board.drafting import along, length_of

# Each look costs a line of sight, so a character takes one every few cells, and few in all.
CELLS_BETWEEN_LOOKS = 2
MOST_LOOKS_ON_A_LEG = 3


class MoveForm(TokenForm):
    x = coordinate_field()
    y = coordinate_field()


@action(MoveForm, by=SEATED)
def move_token(play: Play, *, token: Token, x: float, y: float) -> None:
    stage, move = stage_for(token.map_id), plan_move(play.seat, token, (x, y))
    if move.end == (token.x, token.y):
        raise already_done()
    play.refuse_or_warn(move.objection)
    play.warnings += move.warnings
    if move.is_walked:
        remember_way(play, stage, token, _lookouts(move.way.points, stage.grid.cell))
    counted = {"walked": move.stride.used, "walked_in": move.turn} if move.turn else {}
    play.change(token, x=move.end[0], y=move.end[1], **counted)
    facts = {"who": token.creature.name, "metres": round(move.way.metres, 2)}
    play.tell("token_moved", gm_and(play.seat), facts, quiet=True)


def _lookouts(points: tuple[Point, ...], cell: float) -> list[Point]:
    step = max(CELLS_BETWEEN_LOOKS * cell, length_of(points) / (MOST_LOOKS_ON_A_LEG + 1))
    return [point for point, _is_a_turn in along(points, step)][1:-1]


@presents("token_moved")
def token_moved_card(facts: Facts) -> Card:
    words = {"who": bold(facts["who"]), "distance": distance_words(facts["metres"])}
    return Card(phrase(_("%(who)s moves %(distance)s"), **words))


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


def _measured(seat: Seat, token: Token, point: Point) -> Facts:
    try:
        move = plan_move(seat, token, point)
    except RefusalError as refusal:
        nowhere = {"x": token.x, "y": token.y, "path": [], "text": "", "warnings": []}
        return nowhere | {"refused": str(refusal)}
    objections = [move.objection] if move.objection and seat.is_gm else []
    return {
        "x": move.end[0],
        "y": move.end[1],
        "path": move.way.points,
        "text": move.text,
        "warnings": [*objections, *move.warnings],
        "refused": "" if seat.is_gm else move.objection,
    }
