"""The welcome, the tablet's settings, and what greets a visitor."""
