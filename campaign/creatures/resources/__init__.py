"""What a creature spends and a rest refills: spell slots, rages, arrows, hit dice."""
