"""The looks of the park's places.

A module or package is named for a plan's kind, as `ball_field`. It has `outside(park, site)` and,
if the plan has an inside, `inside(park, site)`. Each gives an `Exhibit`.
"""
