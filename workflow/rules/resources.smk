# Threads, memory, time and GPUs, from the size of each job's input. Retries ask for more.

import math

SLURM = STUDY.config["slurm"]
MOST_THREADS = 16
LARGE = 50_000  # occurrences; smaller jobs share the cores, and larger ones take them all
CORE_FLOPS = 4e10  # a slow core, so that time limits are safe


def sample_size(input):
    """Return the size of the job's sample. In a dry run there is none yet."""
    drawn = Path(input.sample, "size.json").exists()
    return limits.sample_size(input.sample) if drawn else {"occurrences": 0, "words": 0}


def weights_mb(input):
    path = Path(input.checkpoint)
    if path.is_dir():
        return sum(file.stat().st_size for file in path.iterdir()) >> 20
    return Checkpoint.load(path).megabytes if path.exists() else 0


def layer_shape(input):
    occurrences = sample_size(input)["occurrences"]
    size = next((file.stat().st_size for file in Path(input.vectors).glob("layer-*")), 0)
    return occurrences, math.ceil(size / 4 / max(occurrences, 1))


def model_threads(wildcards, input):
    small = sample_size(input)["occurrences"] < LARGE and weights_mb(input) < 1500
    return min(MOST_THREADS, max(1, workflow.cores // 2)) if small else MOST_THREADS


def layer_threads(wildcards, input):
    return 1 if sample_size(input)["occurrences"] < LARGE else MOST_THREADS


def request(megabytes, flops, on_gpu=False):
    """Return a rule's resources, given what it needs as functions of its input."""
    gpu_mb = 1024 * SLURM["gpu_memory_gb"] if on_gpu and SLURM["gpu_memory_gb"] else None
    most = 1024 * (SLURM["max_memory_gb"] or math.inf)
    resources = {
        "mem_mb": lambda wildcards, input, attempt: min(
            most, int(1.25 * attempt * megabytes(input))
        ),
        "runtime": lambda wildcards, input, attempt, threads: attempt
        * (15 + int(flops(input) / CORE_FLOPS / (100 if gpu_mb else threads) / 60)),
        "gpu": gpu_mb
        and (lambda wildcards, input: math.ceil(1.3 * (weights_mb(input) + 1) / gpu_mb)),
        "slurm_account": SLURM["account"],
        "slurm_partition": (gpu_mb and SLURM["gpu_partition"]) or SLURM["partition"],
    }
    return {name: value for name, value in resources.items() if value}


def inference_flops(input):
    """Two operations for each weight and piece. ALBERT applies its few weights twelve times."""
    return 2 * (max(weights_mb(input), 400) << 18) * 1.4 * sample_size(input)["words"]


def gold_words(input):
    return sum(Path(path).stat().st_size for path in input.gold if Path(path).exists()) + 1e6


FOR_INFERENCE = request(
    lambda input: limits.model_mb(weights_mb(input), sample_size(input)["words"]),
    inference_flops,
    on_gpu=True,
)
FOR_TRAINING = request(
    lambda input: limits.model_mb(4 * weights_mb(input), 2_000_000),
    lambda input: 6 * (weights_mb(input) << 18) * min(gold_words(input), 5e6),
    on_gpu=True,
)
FOR_TREE = request(
    lambda input: limits.tree_mb(*layer_shape(input), STUDY.config["engine"]),
    lambda input: 2 * layer_shape(input)[0] ** 2 * layer_shape(input)[1],
)
FOR_LAYERS = request(
    lambda input: 1000 + 8 * limits.vectors_mb(*layer_shape(input)),
    lambda input: 2e4 * math.prod(layer_shape(input)) + 2e13,
)
