"""The built-in poses, gestures and hand shapes, and how they are tailored to a figure."""
