"""A scene description in, pixels out. Nothing here knows of the network or the clock."""
