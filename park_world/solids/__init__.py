"""What can be stood on and bumped into. Every query takes a whole batch of bodies at once."""
