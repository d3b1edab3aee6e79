"""Modelling parts that more than one building uses, by subject."""
