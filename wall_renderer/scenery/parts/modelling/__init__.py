"""What every exhibit is modelled with: solids, sheets, pictures and lamps.

An exhibit is a list of `Piece`s. A `Diorama` sorts shapes into them, and works out their distant
looks. Where each look is modelled for itself, as in the town, they are listed directly.
"""
