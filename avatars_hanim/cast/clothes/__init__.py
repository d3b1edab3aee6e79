"""Clothes. Each garment makes its own parts for a `Body`, with any bare skin that it leaves."""
