"""H-Anim figures in X3D XML, Classic VRML and VRML97.

Each syntax is read into one kind of scene graph; figures and motions are made from that.
"""
