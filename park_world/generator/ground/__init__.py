"""The shape of the land: as nature left it, and as the paths and clearings need it."""
