"""Draws every `Exhibit`: the places, the wayside sights, bridges, signposts and props.

`catalogue` lists them, and `store` has them baked and keeps them on disk, without OpenGL.
`painter` draws what `standing` finds in view.
"""
