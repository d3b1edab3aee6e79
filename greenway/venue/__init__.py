"""The venue file, and the folder where a venue keeps its data.

`settings` and `tables` say what the file may hold, by the `rules` for each value. `reading` makes a
`Venue` of a `document`. The other modules read or change what it names.
"""
