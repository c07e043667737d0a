"""Write pins.txt and environment.yaml from pyproject.toml and the versions that are installed."""

import tomllib
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

HERE = Path(__file__).parent
NOTE = "# Written by envs/derive.py from pyproject.toml.\n"
CONDA = """channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
"""
PINNED_BY_TORCH = ("nvidia-", "cuda-", "triton")


def pin(name: str) -> str:
    return f"{canonicalize_name(name)}=={distribution(name).version.partition('+')[0]}"


def closure(requirements: list[str]) -> set[str]:
    """Return the names of some requirements and of all that they need."""
    seen: set[tuple[str, str]] = set()
    waiting = [(Requirement(text), "") for text in requirements]
    while waiting:
        wanted, context = waiting.pop()
        if wanted.marker and not wanted.marker.evaluate({"extra": context}):
            continue
        for key in {(str(canonicalize_name(wanted.name)), e) for e in ("", *wanted.extras)} - seen:
            seen.add(key)
            waiting += [(Requirement(text), key[1]) for text in distribution(key[0]).requires or []]
    return {name for name, _ in seen if not name.startswith(PINNED_BY_TORCH)}


def main() -> None:
    project = tomllib.loads((HERE.parent / "pyproject.toml").read_text())["project"]
    extras = [text for group in project["optional-dependencies"].values() for text in group]
    everything = sorted(closure(project["dependencies"] + extras))
    (HERE / "pins.txt").write_text(NOTE + "".join(f"{pin(name)}\n" for name in everything))
    direct = "".join(f"      - {pin(Requirement(text).name)}\n" for text in project["dependencies"])
    (HERE / "environment.yaml").write_text(NOTE + CONDA + direct)


if __name__ == "__main__":
    main()
