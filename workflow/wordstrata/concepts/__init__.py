"""Concept sets. Each module turns a sample into `Labels`."""
