"""Time a stage beside its peer or limit, on a quiet machine: make benchmark ARGS="ward -h"."""

import runpy
import sys
from pathlib import Path

HERE = Path(__file__).parent
STAGES = [file.stem.removeprefix("time_") for file in sorted(HERE.glob("time_*.py"))]

if len(sys.argv) < 2 or sys.argv[1] not in STAGES:
    sys.exit(f"usage: run.py {{{','.join(STAGES)}}} [ARGUMENTS]")
sys.path.insert(0, str(HERE.parent))
runpy.run_path(str(HERE / f"time_{sys.argv.pop(1)}.py"), run_name="__main__")
