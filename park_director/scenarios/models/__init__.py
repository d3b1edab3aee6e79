"""Behaviours of makers' models, which have verbs and an engine of their own."""
