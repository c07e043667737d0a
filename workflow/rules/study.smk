# Read the study, and speak to the person who runs it.

import atexit
import fcntl
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

# In a checkout, this process and its jobs use the library that lies beside the workflow.
if (CHECKOUT := Path(str(workflow.current_basedir)).parent).joinpath("wordstrata").is_dir():
    sys.path.insert(0, str(CHECKOUT))
    SEARCHED = filter(None, [str(CHECKOUT), os.getenv("PYTHONPATH")])
    os.environ.update(PYTHONPATH=os.pathsep.join(SEARCHED))
os.environ.setdefault("TQDM_MININTERVAL", "5")

from wordstrata.errors import InputError
from wordstrata.files.fingerprint import code, digest
from wordstrata.files.logs import errors_since
from wordstrata.study import limits
from wordstrata.study.config import HOME, SettingError
from wordstrata.study.plan import CONTEXT, MAIN, Study
from wordstrata.study.syntax import check_syntax
from wordstrata.study.targets import GATHERED

if "study" not in config and "corpus" not in config:

    configfile: HOME / "config/config.yaml"


try:
    for study_file in workflow.overwrite_configfiles:
        check_syntax(study_file)
    STUDY = Study(config, workflow.pathvars.apply("<resources>"))
except SettingError as error:
    sys.exit(f"Error: {error.located(workflow.overwrite_configfiles)}")
except InputError as error:
    sys.exit(f"Error: {error}")


def clear_dead_locks():
    """A kill leaves Snakemake's locks behind. The system drops this one when its owner dies."""
    Path(".snakemake").mkdir(exist_ok=True)
    alive = os.open(".snakemake/wordstrata-runs", os.O_CREAT | os.O_RDWR)
    with suppress(OSError):  # another run is alive, or this file system has no locks
        fcntl.lockf(alive, fcntl.LOCK_EX | fcntl.LOCK_NB)
        for lock in Path(".snakemake/locks").glob("*.lock"):
            lock.unlink()
    with suppress(OSError):
        fcntl.lockf(alive, fcntl.LOCK_SH)


if workflow.is_main_process and workflow.modifier.is_main_snakefile():
    clear_dead_locks()

STARTED = []


def note_start():
    STARTED.append(time.time())


def say_last(text):
    atexit.register(print, f"\n{text}", file=sys.stderr)


def say_where_results_are():
    folder = Path(workflow.pathvars.apply(OUT))
    there = [name for name in ("explorer.html", "tables", "figures") if (folder / name).exists()]
    say_last(f"The results are in {folder}: {', '.join(there) or 'intermediate files only'}")


def repeat_errors():
    for message in errors_since(Path(workflow.pathvars.apply(LOGS)), STARTED[0]):
        say_last(message)
