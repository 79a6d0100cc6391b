"""Six seats act at random while things break, and nothing may be lost, doubled or leaked."""
