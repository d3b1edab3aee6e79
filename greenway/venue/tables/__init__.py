"""The venue file's tables that have a module of their own: their keys, and their checks."""
