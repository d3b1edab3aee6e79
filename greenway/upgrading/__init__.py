"""Upgrades the Greenway that install/service put in place, and rolls it back.

Each version is a folder with its own environment, and the link `current` chooses one. All that
touches the venue's data is a command of one of them, run as the venue's user.
"""
