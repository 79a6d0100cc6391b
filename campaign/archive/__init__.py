"""A whole campaign as one file, and the thirty days in which a deletion can be taken back."""
