"""Running a venue, or only one of its parts."""
