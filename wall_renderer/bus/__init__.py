"""The hoverbuses on a wall: their `model`, their `stops`, the `traffic` of one frame, a passenger's
`camera`, and the `signs` that tell a rider what to do.
"""
