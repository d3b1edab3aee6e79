"""A tablet's life outside posing: joining a venue, its settings, and a visitor's comings and goings."""
