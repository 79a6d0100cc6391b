"""The database engine: Django's SQLite, in a private file, with safe checkpoints."""
