"""The database engine: Django's SQLite, in a private file."""
