"""Fast matrix products on rounded numbers, for screening pairs and for taggers."""
