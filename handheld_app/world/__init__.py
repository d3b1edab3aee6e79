"""What an operator does to the park: walks figures, changes and adds things, points and borrows."""
