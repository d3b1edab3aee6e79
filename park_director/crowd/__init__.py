"""How a crowd moves: in arrays, twenty times a second, and the same way from the same inputs.

`network` is where people may go: the paths, and the ways across `grounds` to spots and `seats`.
`courses` surveys a way for its width. `people` holds the arrays. Five times a second `steering`
picks each figure's lane and speed among its `neighbours`; at every tick `moving` carries that out,
into nobody and nothing. `planning` makes courses, and `crowd` is what the park's life calls.

On the ground, a point or a direction is the complex number z + ix. So a heading is its angle, and
in the frame of a direction the real part is ahead and the imaginary part is to the left.
"""

from park_director.crowd.crowd import Crowd
from park_director.crowd.neighbours import Mover
from park_director.crowd.network import Network, network_of
from park_director.crowd.people import TICK_S, Mode

__all__ = ["TICK_S", "Crowd", "Mode", "Mover", "Network", "network_of"]
