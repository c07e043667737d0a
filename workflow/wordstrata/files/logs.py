"""Keep a job's output in its log, and turn the errors that users can mend into one message."""

import errno
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO

from wordstrata.errors import InputError

MARK = "Error: "


class _Tee:
    """Progress reaches both the terminal and the log."""

    def __init__(self, terminal: TextIO, log: TextIO) -> None:
        self._terminal, self._log = terminal, log

    def write(self, text: str) -> int:
        self._log.write(text)
        return self._terminal.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._terminal, name)


def _message(error: Exception) -> str | None:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return f"Out of memory ({error}). Close other programs, or run with fewer --cores."
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "The disk is full. Free some space, or set scratch, and run the same command again."
    return None


@contextmanager
def logged(path: str) -> Iterator[None]:
    log = Path(path).open("w", buffering=1, encoding="utf-8")  # noqa: SIM115
    tee: Any = _Tee(sys.stderr, log)
    try:
        with redirect_stdout(tee), redirect_stderr(tee):
            yield
    except Exception as error:
        message = _message(error)
        text = f"\n{MARK}{message}\n" if message else traceback.format_exc()
        if not isinstance(error, InputError):
            sys.stderr.write(text)  # the log may be what failed
        with suppress(OSError):
            log.write(text)
        sys.exit(1)


def errors_since(folder: Path, moment: float) -> list[str]:
    """Return the different messages with which jobs have failed since some time."""
    logs = (log for log in sorted(folder.rglob("*.log")) if log.stat().st_mtime >= moment - 1)
    lines = (line for log in logs for line in log.read_text("utf-8", "replace").splitlines()[-1:])
    return list(dict.fromkeys(line for line in lines if line.startswith(MARK)))
