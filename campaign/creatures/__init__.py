"""Characters and enemies: sheets, gear, statuses, damage and prompts."""
