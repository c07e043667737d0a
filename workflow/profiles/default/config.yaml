# Snakemake reads this on every run. After a kill, the same command carries on.
rerun-incomplete: true
