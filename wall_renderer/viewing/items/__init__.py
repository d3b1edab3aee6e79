"""All but people: makers' models, items and whose hand they are in, loose bodies, and gear."""
