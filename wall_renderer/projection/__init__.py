"""Puts the wall's picture on a window, a display, or several projectors that overlap."""
