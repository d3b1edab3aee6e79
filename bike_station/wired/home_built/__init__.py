"""A bike that a venue builds itself around a microcontroller. See docs/reference/bikes.md."""
