"""A tablet's life outside posing: joining a venue, its settings, and visitors' turns."""
