"""What the things in the park sound like, and the `library` that holds those clips.

Bikes, feet, loose bodies, buses and the starter are synthesised, with `shaping`. Makers' files go
through `decoding`, and a stranger's through `quarantine`.
"""
