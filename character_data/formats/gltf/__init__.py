"""Rigged figures and their animations in glTF 2.0, GLB and VRM."""
