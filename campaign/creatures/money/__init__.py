"""Money: purses, paying and splitting, and shops."""
