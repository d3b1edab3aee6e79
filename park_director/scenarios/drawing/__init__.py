"""A picture of a chart: its states as nested cards, with an arrow from each line that switches."""
