"""All that moves by itself. The director is a station like any other.

It puts the venue's characters in the park, has them notice riders, and takes them back to where
they stood when an operator has done with them.
"""

from park_director.casting import Listing, free_stand
from park_director.director import Director

__all__ = ["Director", "Listing", "free_stand"]
