"""The camp and its night: meal, watches, the night roll, its event, the rest and the dawn."""
