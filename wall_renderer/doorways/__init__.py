"""Shows what lies beyond doors.

`vistas` chooses which doors of a pane are drawn live, each within the outline that `masks` cuts
for it. The rest show the small pictures of `kept`, which are refreshed in turn.
"""
