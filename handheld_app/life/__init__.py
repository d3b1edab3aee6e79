"""The park's own life in an operator's hands: scenarios and guides."""
