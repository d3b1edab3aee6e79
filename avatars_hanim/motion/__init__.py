"""Poses for any H-Anim figure. `rig` finds its limbs; the other modules move them."""
