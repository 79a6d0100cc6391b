"""Items and spells: on a sheet, in the party's bag or on the ground."""
