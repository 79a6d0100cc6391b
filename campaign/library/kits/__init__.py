"""Choosing a kit, changing it in mid-campaign, and kits as files."""
