"""The Poses and Clip panels. How they look is in `layouts/library.kv` and `layouts/timeline.kv`."""
