"""One form for every kind of entry, drawn from the models of the pack format."""
