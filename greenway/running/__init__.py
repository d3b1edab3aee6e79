"""A venue as processes: the supervisor, its view of each part, and each part's view of it.

The `supervisor` has a `keeper` for each `part`, whose `vigil` judges it by its `vitals`, and a
`launcher` that keeps an `understudy` of each kind. Within a part, `control` is its end of the line,
and `stations` has what the commands share. They talk in JSON lines over the part's standard input
and output. That is internal, not a public interface.
"""
