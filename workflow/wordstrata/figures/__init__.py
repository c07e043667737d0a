"""The figures. Each function has the name of its file under `figures/`."""
