"""Doors for programs that do not speak the wire. Each is a station, so the same locks hold."""
