"""Record what a study was made from."""

import json
import platform
from dataclasses import asdict
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from wordstrata.extraction.hub import Checkpoint
from wordstrata.files.download import checksum
from wordstrata.files.fingerprint import code, digest, files_under
from wordstrata.study.targets import TARGETS


def _checksum(path: Path) -> str:
    return digest([checksum(f) for f in files_under(path)]) if path.is_dir() else checksum(path)


def _described(model: Checkpoint) -> dict[str, Any]:
    """A Hub model is known by its revision, and a folder by the checksums of its files."""
    files = [] if model.revision else sorted(Path(model.folder).glob("[!.]*"))
    return {
        "checkpoint": asdict(model),
        "sha256": {f.name: checksum(f) for f in files if f.is_file()},
    }


def write_provenance(
    path: Path, record: dict[str, Any], files: dict[str, str], checkpoints: list[str]
) -> None:
    everything = record | {
        "checkpoints": {Path(file).stem: _described(Checkpoint.load(file)) for file in checkpoints},
        "inputs": {location: _checksum(Path(file)) for location, file in files.items()},
        "code": code("."),
        "python": platform.python_version(),
        "packages": dict(sorted((package.name, package.version) for package in distributions())),
    }
    path.write_text(json.dumps(everything, indent=1, ensure_ascii=False), "utf-8")


def set_aside_outdated(folder: Path, current: dict[str, list[str]]) -> None:
    """Move the tables and figures that an earlier form of the study made into `outdated/`."""
    ours = {target.name for target in TARGETS}
    for kind, names in current.items():
        for file in sorted((folder / kind).rglob("*.*")):
            made_by_us = file.stem in ours or file.stem.startswith("layerwise_alignment_")
            if made_by_us and file.stem not in names:
                moved = folder / "outdated" / file.relative_to(folder)
                moved.parent.mkdir(parents=True, exist_ok=True)
                file.replace(moved)
