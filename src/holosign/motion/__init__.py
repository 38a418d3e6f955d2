"""The clip and the geometry of hands and body."""
