"""Steps that prose cannot say: `[[/time 1 h]]` in an adventure is a button that plays actions."""
