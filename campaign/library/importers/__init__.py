"""Content in and out of a campaign: the files that people bring, and packs."""
