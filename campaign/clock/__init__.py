"""The campaign's one clock. Features tell it what is due next, and it knows none of them."""
