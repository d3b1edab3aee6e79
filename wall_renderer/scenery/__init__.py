"""Turns the park's data into shapes and pictures, with NumPy and Pillow. No GL."""
