"""What the players were shown, and the notes that they write."""
