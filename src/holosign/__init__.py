"""Holosign: a tutor for any sign language."""
