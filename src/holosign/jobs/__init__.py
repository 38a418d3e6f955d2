"""One map over local processes or a Ray cluster."""
