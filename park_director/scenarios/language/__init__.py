"""The language of scenario files: lines, then sentences, then a chart."""
