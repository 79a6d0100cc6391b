"""What `serve` runs: Daphne with its limits, and the banner that says where to find it."""
