"""The world, as a scene to be heard.

`listening` gathers what `figures`, `bodies`, `buses`, `places` and the `starter` give out, and
`acoustics` carries it to the `ears`.
"""
