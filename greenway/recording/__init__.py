"""Recordings of the park.

`blocks` is the file, `reading` opens one, and `recorder` writes what a station sees, as `changes`.
`playback` stands in for a hub, `showing` joins a wall and the sound to it, and `filming` makes an
`mp4` of those. `visits` erases one visit. `rehearsal` is a whole venue on a simulated clock.
"""
