"""What the table is waiting for: a roll from someone, or a decision from the GM."""
