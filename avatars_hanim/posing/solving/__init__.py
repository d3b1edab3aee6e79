"""What a drag does to a figure: reaching, limits, pins, and keeping limbs out of the body."""
