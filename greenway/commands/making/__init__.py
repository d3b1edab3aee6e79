"""Looking at the park and at makers' files, and adding these to it."""
