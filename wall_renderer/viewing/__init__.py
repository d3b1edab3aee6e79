"""Reads the world and decides what to show: who stands how, the cameras, the panes and labels."""
