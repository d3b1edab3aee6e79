"""The plans of the park's `places` and `wayside` sights: all of a building but its looks."""
