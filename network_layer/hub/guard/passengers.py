"""What may ride on what."""

from network_layer.hub import reserved
from network_layer.hub.session import RefusalError
from network_layer.hub.world import HubWorld
from network_layer.world.motion import Motion
from network_layer.world.objects import MAX_NESTING, carriers


def may_ride(world: HubWorld, object_id: str, motion: Motion) -> bool:
    if motion.parent.site is None:
        return True
    objects = world.objects
    above = [carrier.id for carrier in carriers(motion, objects)]
    if not above or object_id in above:
        return False
    if object_id not in objects or objects[object_id].motion.parent == motion.parent:
        return len(above) < MAX_NESTING
    below = (
        [carrier.id for carrier in carriers(passenger.motion, objects)].index(object_id) + 1
        for passenger in world.passengers(object_id)
    )
    return len(above) + max(below, default=0) < MAX_NESTING


def check_parent(world: HubWorld, object_id: str, motion: Motion) -> None:
    reserved.check_motion(object_id, motion)
    if not may_ride(world, object_id, motion):
        raise RefusalError(
            f"it cannot ride on {motion.parent.name}: that is gone, rides on it, "
            f"or would nest objects {MAX_NESTING} deep"
        )
