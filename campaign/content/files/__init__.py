"""What every reader of a user's file needs."""
