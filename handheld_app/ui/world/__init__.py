"""The map screen, and the panels that walk, change, add, point and puppeteer."""
