"""Reads the world and decides what to show: who stands how, the cameras, the panes and labels.

The `watcher` makes each scene of `people` and `items`, seen in `panes`. `captions` places the signs
of `visits`, `races` and `talk`. `still` does the same for one picture.
"""
