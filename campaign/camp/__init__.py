"""The night: its roll, its event and the rest."""
