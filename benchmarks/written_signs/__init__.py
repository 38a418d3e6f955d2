"""Checks of written American signs against ASL-LEX and real signers, and drawings of them."""
