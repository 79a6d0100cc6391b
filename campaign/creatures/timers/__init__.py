"""Time passing for creatures. Features say what falls due next, and this knows none of them."""
