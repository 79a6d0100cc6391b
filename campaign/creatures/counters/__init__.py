"""The numbers that a GM adds to the sheets, such as stress, ammunition or mana."""
