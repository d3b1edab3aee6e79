"""A venue as processes: the supervisor, its view of each part, and each part's view of it.

They talk in JSON lines over the part's standard input and output. That is internal, not a
public interface.
"""
