"""Compare encoded concepts with human ones, and with each other."""
