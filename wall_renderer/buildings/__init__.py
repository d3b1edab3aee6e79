"""Draws every `Exhibit`: the places, the wayside sights, bridges, signposts and props.

`catalogue` lists them and `store` keeps them on disk. `baking` traces their light into maps, with
`charts` and `tracing`. None of that needs OpenGL. `painter` draws what `standing` finds in view.
"""
