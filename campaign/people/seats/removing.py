"""Whoever is removed knows the table's links, so these end with their seat."""

from campaign.people.seats.holding import dismiss
from campaign.people.shared_screen.link import new_code
from campaign.table.models import Campaign, Role, Seat, new_invite_token, new_join_code
from campaign.table.state import writing


def shut_out(seat: Seat) -> None:
    """Everyone else stays seated."""
    dismiss(seat)
    replace_invitation(seat.campaign)
    if seat.campaign.screen_code:
        writing.assign(seat.campaign, screen_code=new_code())


def replace_invitation(campaign: Campaign) -> None:
    writing.assign(campaign, invite_token=new_invite_token(), join_code=new_join_code())
    for guest in Seat.where(role=Role.GUEST):
        dismiss(guest)
