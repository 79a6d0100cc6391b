"""Playing an adventure from its text: the GM's reading column, and what its buttons do."""
