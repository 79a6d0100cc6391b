"""The route, the march, and the daily tests of orientation and survival."""
