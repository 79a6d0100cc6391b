"""Disease and radiation: the GM knows the cause, and a player only what the body tells."""
