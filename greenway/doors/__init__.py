"""Opens the doors of `network_layer.doors` that a venue file asks for, in the hub's process."""
