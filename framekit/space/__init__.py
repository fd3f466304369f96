"""Labelled vectors: counting, weighting, reducing, composing and storing them."""
