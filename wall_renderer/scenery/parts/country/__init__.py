"""Animals, plants and garden things."""
