"""Written signs, compiled to clips."""
