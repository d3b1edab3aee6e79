"""A venue's saved poses and clips, as files and by name."""
