"""A whole study through Snakemake: each rule's jobs, the start-up, and the later waits."""

import json
import os
import re
import resource
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import yaml
from measure import CORES, timed

ROOT = Path(__file__).parents[2]


def snakemake(case, *arguments, study="study.yaml", **variables):
    """Return what a run wrote to stderr, and its seconds."""
    fixed = ["--snakefile", ROOT / "Snakefile", "--cores", str(CORES), "--configfile", study]
    command = [sys.executable, "-m", "snakemake", *arguments, *fixed]
    options = {"cwd": case.folder, "env": os.environ | variables, "capture_output": True}
    done, seconds = timed(subprocess.run, command, text=True, **options)
    if done.returncode:
        raise SystemExit(re.sub("import time:.*\n", "", done.stderr)[-3000:])
    return done.stderr, seconds


def job_seconds(folder):
    """Return the time of each job, by rule, from Snakemake's records."""
    jobs = defaultdict(dict)
    for file in folder.glob(".snakemake/metadata/**/*"):
        record = json.loads(file.read_text()) if file.is_file() else {}
        if record.get("starttime"):
            jobs[record["rule"]][record["job_hash"]] = record["endtime"] - record["starttime"]
    return {rule: list(own.values()) for rule, own in jobs.items()}


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def run(case, options):
    if case.finished:
        return
    demo = yaml.safe_load((ROOT / "config/config.yaml").read_text())
    own = {"corpus": case.corpus, "models": [case.model], "clusters": "auto"}
    shutil.rmtree(case.folder, ignore_errors=True)
    case.folder.mkdir()
    study = demo | {"study": case.name} | ({} if case.name == "default" else own)
    (case.folder / "study.yaml").write_text(yaml.safe_dump(study))

    before = cpu_seconds()
    printed, seconds = snakemake(case, PYTHONPROFILEIMPORTTIME="1")
    cpu, jobs = cpu_seconds() - before, job_seconds(case.folder)
    case.say(f"workflow: {seconds:.0f} s, {cpu:.0f} CPU-seconds")
    for rule, times in sorted(jobs.items(), key=lambda item: -sum(item[1])):
        case.say(f"  {rule}: {len(times)} jobs, {sum(times):.1f} s, the longest {max(times):.1f} s")
    imports = sum(map(int, re.findall(r"import time: *(\d+) \|", printed))) / 1e6
    bare = min(timed(subprocess.run, [sys.executable, "-S", "-c", ""])[1] for _ in range(3))
    planning = snakemake(case)[1]
    start_up = imports + bare * sum(map(len, jobs.values())) + planning
    case.say(f"start-up and imports: {start_up:.0f} s, {start_up / cpu:.0%} of the CPU time")
    case.say(f"a second run: {planning:.1f} s")
    (case.results / "figures/layerwise_alignment.pdf").unlink()
    case.say(f"one figure rebuilt: {snakemake(case, 'layerwise_alignment')[1]:.1f} s")
    if case.name == "default":
        seconds = snakemake(case, "--dry-run", study=ROOT / "config/paper.yaml")[1]
        case.say(f"the paper's dry run: {seconds:.1f} s")
