"""A module for each command, or for a few that belong together. `greenway.cli` lists them.

The packages group them by subject, and the modules here hold what several share.
"""
