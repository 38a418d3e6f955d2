"""Course folders, archives and the built-in courses."""
