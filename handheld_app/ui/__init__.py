"""The Kivy shell. Importing a module of it opens the window."""
