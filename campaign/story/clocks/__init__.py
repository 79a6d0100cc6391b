"""Progress clocks, and events that wait for their hour."""
