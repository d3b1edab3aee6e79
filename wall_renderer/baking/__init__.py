"""Bakes an `Exhibit` into arrays and a light map. It needs no OpenGL.

`meshes` regroups its triangles, `charts` lays them flat, `lighting` fills the map by `tracing`
rays, and `arrays` packs it all as `baked` describes.
"""
