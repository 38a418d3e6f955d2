"""Pretraining the encoder that compares signs, and the critic that says what differs."""
