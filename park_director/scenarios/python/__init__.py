"""Scenarios that are written in Python. They come only from this machine's own disk."""
