"""Opens and closes a hall by its hours.

`timetable` says when, `day` does it through a station, and `projectors` switches them by `pjlink`.
The `caretaker` runs all of that beside the supervisor. `zone` sets a process's local time.
"""
