"""Where the wall looks from: behind a rider, through their eyes, at a stage, and round the sights.

No camera rolls, enters anything solid, or jumps: where it cannot glide, it fades.
"""
