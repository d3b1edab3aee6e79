"""The land, its plants and its sky, as arrays. `wall_renderer.outdoors` draws them."""
