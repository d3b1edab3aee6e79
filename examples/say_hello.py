"""Makes the guide wave. With a venue running: python examples/say_hello.py [VENUE.toml]"""

import math
import sys
import time

import greenway

venue = sys.argv[1] if len(sys.argv) > 1 else None
arm = ("l_shoulder", "l_elbow")

with greenway.connect(venue, name="Hello") as park, park.lock("Guide", *arm) as lock:
    for step in range(60):
        lock.pose(
            {
                "l_shoulder": greenway.rotation(z=min(10 * step, 120)),
                "l_elbow": greenway.rotation(z=40 + 25 * math.sin(step / 3)),
            }
        )
        time.sleep(1 / 30)
    lock.pose(dict.fromkeys(arm))  # None gives a joint back to the figure
