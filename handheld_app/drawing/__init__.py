"""What the tablet shows, as arrays of vertices and pixels. No Kivy."""
