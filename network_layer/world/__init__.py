"""The world model that the hub and every station share: objects, their motion, and the clock."""
