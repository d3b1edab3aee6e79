"""What a finger on the stage can do: pick a box, swing, twist or pull it, or look around."""
