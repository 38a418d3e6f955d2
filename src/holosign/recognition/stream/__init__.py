"""Where signs start and end in a stream of frames."""
