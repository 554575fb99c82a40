"""Writes. Each action owns its transaction, and every interface goes through them."""
