"""The tables. Each function has the name of its file under `tables/`."""
