"""All that moves by itself. The director is a station like any other.

It puts the venue's characters in the park, has them notice riders, and takes them back to where
they stood when an operator has done with them. `races` runs the velodrome. `commanding` takes
commands in words, `acting` carries them out, and `lodge` looks after the park's residents.

Beside it run other `parts`. `life` fills the park with passers-by, whom `crowd` moves and
`scenarios` direct. `bus` flies the hoverbuses, `physics` moves loose bodies, `limp` lets a figure
fall, and `recording` records and plays guides.
"""

from park_director.casting import Listing, free_stand
from park_director.director import Director
from park_director.races import AUTO, RaceRules

__all__ = ["AUTO", "Director", "Listing", "RaceRules", "free_stand"]
