# Your account, partitions and scratch folder go in the study file, under `slurm` and `scratch`.
executor: slurm
jobs: 50 # in the queue at once; downloads, tables and figures run on the submitting host
cores: 16 # the most that one job may ask for
local-cores: 4
retries: 2 # each asks for more memory and time
latency-wait: 60
set-resources:
  preflight:
    on_cluster: 1
