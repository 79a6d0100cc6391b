"""Free rolls, messages, sketches, signs, microphone levels and the pause."""
