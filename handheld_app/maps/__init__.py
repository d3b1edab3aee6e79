"""The park from above, with no Kivy: -Z is up the map and +X is to its right.

`painter` paints any square of it, with `sheet`; `tiles` does so off the frame loop; `view` pans and
zooms; `pins` says what is marked on it.
"""
