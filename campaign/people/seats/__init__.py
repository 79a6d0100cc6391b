"""Invitations, and who plays whom."""
