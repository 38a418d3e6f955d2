"""Naming, judging and finding signs."""
