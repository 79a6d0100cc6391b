"""Music and ambience, in step on every screen."""
