"""Short keys that change when settings, users' files or our own code do."""

import hashlib
import json
from functools import cache
from pathlib import Path

HASHED_BELOW = 64 << 20  # bytes; a larger file is known by its size and time
LIBRARY = Path(__file__).parents[1]


def digest(*values: object) -> str:
    """Return a key for anything that JSON can hold."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:12]


def files_under(path: Path) -> list[Path]:
    """Return a file, or the visible files of a folder."""
    if not path.is_dir():
        return [path] if path.exists() else []
    inside = (file.relative_to(path) for file in sorted(path.rglob("*")) if file.is_file())
    return [path / f for f in inside if not any(p.startswith((".", "__pyc")) for p in f.parts)]


def _mark(file: Path) -> str:
    status = file.stat()
    if status.st_size < HASHED_BELOW:
        return hashlib.sha256(file.read_bytes()).hexdigest()
    return f"{status.st_size} {status.st_mtime_ns}"


@cache
def fingerprint(*paths: str) -> str:
    """Return a key for the contents of files and folders, which notices an older copy too."""
    return digest([_mark(file) for path in paths for file in files_under(Path(path))])


def code(*modules: str) -> str:
    """Return a key for the library's files or folders that a result depends on."""
    paths = [LIBRARY / module for module in modules]
    if not all(path.exists() for path in paths):
        raise FileNotFoundError(f"The library lacks one of {modules}")
    return fingerprint(*map(str, paths))
