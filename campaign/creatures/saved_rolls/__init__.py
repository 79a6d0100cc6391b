"""Rolls with a name and named bands: the campaign's, and those kept on a sheet."""
