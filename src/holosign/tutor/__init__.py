"""Learners, their progress and its storage."""
