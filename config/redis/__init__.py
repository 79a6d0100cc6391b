"""What REDIS_URL switches on. Redis holds nothing that play cannot do without."""
