"""Having characters act, and recording what they do."""
