"""The venue file, and the folder where a venue keeps its data."""
