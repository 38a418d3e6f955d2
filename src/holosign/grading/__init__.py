"""Rosters, tables of grades, and grading the videos that students hand in."""
