"""What buildings are made of."""
