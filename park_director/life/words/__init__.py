"""Figures' verbs: `going` places, their `manners`, and `staging` an event. `cues` is for all."""
