"""Between games: the recap, the journal as a file, and sheets to print."""
