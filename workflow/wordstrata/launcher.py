"""The `wordstrata` command: write a study file, or run the bundled workflow here."""

import os
import shutil
import sys
from pathlib import Path

from wordstrata.study.config import HOME
from wordstrata.study.syntax import check_before_snakemake

STUDY_FILE = Path("study.yaml")
USAGE = f"""usage: wordstrata init [FILE]       write a commented study file ({STUDY_FILE})
       wordstrata run [ARGUMENTS]   run {STUDY_FILE}, or the demo if there is none

The ARGUMENTS go to Snakemake. `--profile slurm` names the bundled Slurm profile."""


def snakemake_command(arguments: list[str]) -> list[str]:
    """Add the workflow, and the study file and cores unless they are given."""
    given = {argument.partition("=")[0] for argument in arguments}
    slurm = str(HOME / "workflow/profiles/slurm")
    own = [
        slurm if pair == ("--profile", "slurm") else pair[1]
        for pair in zip(["", *arguments], arguments)
    ]
    usual = []
    if STUDY_FILE.exists() and not given & {"--configfile", "--configfiles"}:
        usual += ["--configfile", str(STUDY_FILE)]
    if not given & {"--profile", "--executor", "--jobs", "-j"}:
        usual += ["--cores", "all"]  # a later --cores wins
    return [
        sys.executable,
        "-m",
        "snakemake",
        *usual,
        "--snakefile",
        str(HOME / "workflow/Snakefile"),
        *own,
    ]


def main() -> None:
    match sys.argv[1:]:
        case ["run", *arguments]:
            command = snakemake_command(arguments)
            check_before_snakemake(command)
            os.execv(sys.executable, command)
        case ["init", *named] if len(named) < 2 and not any(name.startswith("-") for name in named):
            target = Path(named[0]) if named else STUDY_FILE
            if target.exists():
                sys.exit(f"Error: {target} exists already. Name another file.")
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(HOME / "config/template.yaml", target)
            print(f"Wrote {target}. Set its corpus, then: wordstrata run --configfile {target}")
        case [*_, "-h" | "--help"]:
            print(USAGE)
        case _:
            sys.exit(USAGE)
