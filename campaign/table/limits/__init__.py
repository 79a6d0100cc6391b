"""What one seat or one address may ask of the server. docs/limits.md lists the figures."""
