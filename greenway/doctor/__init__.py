"""Tests whether this machine can run a venue, and says how to mend what it cannot.

A check is a function that gives findings. While the venue runs, none opens a device or takes a
port or a lock, and none ever contacts a machine that the venue file does not lead to.
"""
