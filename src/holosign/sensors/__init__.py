"""One adapter for each source of motion."""
