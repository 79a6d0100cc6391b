"""Accounts, seats, talk and the shared screen."""
