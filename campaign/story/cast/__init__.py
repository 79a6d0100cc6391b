"""The people of the story: their sides, their names, and speaking as them."""
