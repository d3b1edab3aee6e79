"""Charts at work: the engine, its machines, their panels, triggers and roles. No I/O."""
