"""Saved poses and clips, and the timeline that makes a clip. None of it imports Kivy."""
