"""A class: who is in it, what they are set, and how they are doing."""
