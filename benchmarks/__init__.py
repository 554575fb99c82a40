"""Measured figures beside their targets. `python -m benchmarks NAME...` runs some, or all."""
