"""A study file, checked and worked out. Snakemake imports this, so it loads nothing heavy."""
