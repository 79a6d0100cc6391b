"""An emblem for every creature: guessed from its name or role, unless one is chosen."""
