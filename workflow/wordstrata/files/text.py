"""Numbered lines from a text file, a compressed one, or the members of a folder or archive."""

import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import IO

from xopen import xopen

from wordstrata.errors import InputError

MAX_LINE = 1_000_000  # characters
NOT_TEXT = re.compile("[\0\udc80-\udcff]")
TAR_ENDINGS = (".tar", ".tar.gz", ".tgz", ".tar.xz", ".tar.bz2")

Lines = Iterator[tuple[int, str]]


def read_lines(path: str | Path, stream: IO[bytes] | None = None, limit: int = MAX_LINE) -> Lines:
    """Yield each line of UTF-8 text, without its ending, after its number."""
    number = 0
    try:
        source = stream or Path(path)
        with xopen(source, "rt", encoding="utf-8-sig", errors="surrogateescape", threads=0) as file:
            while line := file.readline(limit + 2):
                number, line = number + 1, line.rstrip("\n")
                if NOT_TEXT.search(line):
                    raise InputError(f"{path}, line {number}: not UTF-8 text. Save it as UTF-8.")
                if len(line) > limit:
                    raise InputError(
                        f"{path}, line {number}: longer than the limit of {limit:,} characters. "
                        "Break it into several lines."
                    )
                yield number, line.lstrip("\ufeff")  # joined files carry a mark at each seam
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(
            f"{path} cannot be read past line {number}: {error}. Check the path, or copy it again."
        ) from None


def read_text(path: str | Path, stream: IO[bytes] | None = None) -> str:
    """Return a whole file, for formats in which lines mean nothing."""
    return "\n".join(line for _, line in read_lines(path, stream, limit=2**31))


def _wanted(name: str, pattern: str) -> bool:
    hidden = any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(name).parts)
    return not hidden and fnmatch(name, pattern)


def members(source: str | Path, pattern: str = "*") -> Iterator[tuple[str, IO[bytes] | None]]:
    """Yield the arguments of `read_lines` for a file, or each match in a folder or archive."""
    path = Path(source)
    try:
        if path.is_dir():
            for file in sorted(path.rglob("*")):
                if file.is_file() and _wanted(file.relative_to(path).as_posix(), pattern):
                    yield str(file), None
        elif path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as zipped:
                for name in sorted(zipped.namelist()):
                    if not name.endswith("/") and _wanted(name, pattern):
                        yield f"{path}/{name}", zipped.open(name)
        elif path.name.lower().endswith(TAR_ENDINGS):
            with tarfile.open(path) as tar:
                for member in tar:
                    if member.isfile() and _wanted(member.name, pattern):
                        yield f"{path}/{member.name}", tar.extractfile(member)
        else:
            yield str(path), None
    except (zipfile.BadZipFile, tarfile.TarError, EOFError) as error:
        raise InputError(f"{path} is not a whole archive: {error}. Copy it again.") from None
