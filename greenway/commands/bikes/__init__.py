"""Setting bikes up, and what was ridden on them."""
