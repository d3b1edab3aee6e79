"""Between a `Motion`, which travels, and a `Walker`, which knows the ground."""

from network_layer.world.motion import Motion, Parent
from park_world.routes import Walker


def walker_of(motion: Motion) -> Walker:
    where = motion.parent.name, motion.position, motion.heading_rad
    return Walker(*where, motion.velocity, motion.turn_rad_s, motion.speed_m_s)


def motion_of(walker: Walker, time_s: float) -> Motion:
    rates = walker.velocity, walker.turn_rad_s
    return Motion(
        walker.position, walker.heading_rad, *rates, time_s=time_s, parent=Parent(walker.locale)
    )
