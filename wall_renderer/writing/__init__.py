"""Text in any script: `runs` orders a line's letters, and `fonts` finds a face for each."""
