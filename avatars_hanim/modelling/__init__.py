"""Coloured, skinned surfaces made from curves: what the cast and the vehicles are built of."""
