"""What floor staff do while the hall is open."""
