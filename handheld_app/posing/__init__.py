"""Fingers in; leases, rotations and motion out. No Kivy, and no clock of its own."""
