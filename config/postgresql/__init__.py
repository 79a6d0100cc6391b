"""The database engine behind DATABASE_URL."""
