"""Lines made into a network of paths, with heights, bridges, signposts and a tour."""
