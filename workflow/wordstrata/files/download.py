"""Fetch a URL once, into the folder that all studies share."""

import hashlib
import io
import itertools
import shutil
from pathlib import Path

import requests
import urllib3
from tqdm import tqdm
from xopen import xopen

from wordstrata.errors import InputError
from wordstrata.files.staging import staged


def download(url: str, target: Path, sha256: str | None = None, head: int | None = None) -> None:
    """Save a URL, or only the first `head` lines of its text, and check it against `sha256`."""
    with staged(target) as partial:
        try:
            with requests.get(url, stream=True, timeout=60) as response:
                response.raise_for_status()
                if "text/html" in response.headers.get("content-type", ""):
                    raise InputError(f"{url} is a web page. Give the address of the file itself.")
                response.raw.decode_content, response.raw.auto_close = True, False
                size = None if head else int(response.headers.get("content-length", 0))
                with partial.open("wb") as file:
                    if head:
                        with xopen(io.BufferedReader(response.raw), "rb", threads=0) as lines:
                            file.writelines(itertools.islice(lines, head))
                    else:
                        with tqdm.wrapattr(response.raw, "read", size, desc=target.name) as body:
                            shutil.copyfileobj(body, file)
        except (requests.RequestException, urllib3.exceptions.HTTPError, EOFError) as error:
            answer = getattr(error, "response", None)
            cause = type(error).__name__ if answer is None else f"HTTP {answer.status_code}"
            raise InputError(
                f"Cannot download {url} ({cause}). Fetch it elsewhere and save it as {target}, "
                "or give its local path in the study file."
            ) from None
        if sha256 and not head and (found := checksum(partial)) != sha256.lower():
            raise InputError(
                f"{url} has the checksum {found}, not {sha256}. Try again; if the file has "
                "really changed, download it yourself and give its local path in the study file."
            )


def checksum(path: Path) -> str:
    """Return the SHA-256 of a file."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
