"""The steps that make src/holosign/assets/, which goes into the wheel but not into git."""
