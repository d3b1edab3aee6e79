"""The screen on which one character is posed."""
