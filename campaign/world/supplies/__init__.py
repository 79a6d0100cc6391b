"""Food and water, meals, hunger and thirst."""
