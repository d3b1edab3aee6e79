"""The shell round an engine: it loads the venue's files, shows what runs, and takes orders."""

from park_director.scenarios.desk.desk import HOVERBUS, Desk

__all__ = ["HOVERBUS", "Desk"]
