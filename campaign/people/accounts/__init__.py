"""GM accounts, and the pages outside any table."""
