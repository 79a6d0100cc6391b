"""The shared screen: a read-only page for a TV or a stream."""
