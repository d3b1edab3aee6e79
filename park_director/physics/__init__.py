"""Rigid bodies, on MuJoCo.

`engine` is the pure simulation, of bodies that `designs` describes; `arena`, `pool`, `rigid` and
`surroundings` are its insides. `live` joins it to a station.
"""
