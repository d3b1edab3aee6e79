"""All that moves by itself. The director is a station like any other.

It puts the venue's characters in the park, and has them notice riders.
"""

from park_director.casting import Listing, free_stand
from park_director.director import Director

__all__ = ["Director", "Listing", "free_stand"]
