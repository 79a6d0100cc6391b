"""The psychic duel: one will against another, for control."""
