"""Whoever is removed knows the table's links, so these end with their seat."""

from campaign.people.seats.holding import dismiss
from campaign.people.shared_screen.link import new_code
from campaign.table.models import Campaign, Role, Seat, new_invite_token, new_join_code


def shut_out(campaign: Campaign, seat: Seat) -> None:
    """The caller holds the campaign's lock. Everyone else stays seated."""
    dismiss(seat)
    replace_invitation(campaign)
    if campaign.screen_code:
        campaign.screen_code = new_code()
        campaign.save(update_fields=["screen_code"])


def replace_invitation(campaign: Campaign) -> None:
    campaign.invite_token, campaign.join_code = new_invite_token(), new_join_code()
    campaign.save(update_fields=["invite_token", "join_code"])
    for guest in campaign.seats.filter(role=Role.GUEST):
        dismiss(guest)
