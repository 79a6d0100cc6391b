"""The GM's adventures: how their text is stored, outlined and edited."""
