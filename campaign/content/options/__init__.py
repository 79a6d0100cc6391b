"""A table's core, modules and rulings."""
