"""Turn the paths, URLs and model ids of a study into local files, and note what to fetch."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from wordstrata.files.fingerprint import digest, fingerprint
from wordstrata.study.config import SettingError
from wordstrata.study.names import SOTU
from wordstrata.study.syntax import Key

EWT = "UD_English-EWT/r2.16/en_ewt-ud-"
PMB = "190838f9adea2af616eb76156d2e66c8565a6c6e/parsing/layer_data/4.0.0/en/gold/"
NLTK = "nltk/nltk_data/gh-pages/packages/"
CHECKSUMS = {  # by the end of the URL
    f"{EWT}train.conllu": "3fb78e2b55482c8ee00caa653af436c88c9e5bc9a73ce26e4ae3ddc79d2b7e7b",
    f"{EWT}dev.conllu": "531a54ff90d6ab12201c5a50c3e78e6ddac4de69abc4bce5d275d3cd29efe2b6",
    f"{EWT}test.conllu": "e266e515a0a7547657ed3d90d9ba46487d6bd251f27ad4269d4e8a427c8555cd",
    f"{PMB}train.conll": "cdbb6035a71112ad1c0e1707b9a16f7180cc78fe6e5d308f9240ec2da22a3f7a",
    f"{PMB}dev.conll": "ac2abf3c55607a13efea523d258854633b1225d6173031e69bf56023adafc761",
    f"{PMB}test.conll": "1c6c137292ad2cb6750fa2fd22655bb17eb71aa282b9e15b88ba0a11217c83c9",
}
UNSPACED_LANGUAGES = {"zh", "ja", "th", "lo", "km", "my", "bo"}


@dataclass
class Sources:
    """Downloads and models are keyed by what they are, so studies can share them."""

    shared: str  # the folder that they go into
    downloads: dict[str, dict[str, Any]] = field(default_factory=dict)
    models: dict[str, dict[str, Any]] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)  # each input's location, and its path

    def file(
        self, location: str, key: Key, sha256: str | None = None, head: int | None = None
    ) -> str:
        """Return the path at which a file is, or will be once it is downloaded."""
        path = os.path.expanduser(location)  # noqa: PTH111
        if location.lower().startswith(("http://", "https://")):
            path = self._in_nltk_data(location) or self._download(location, sha256, head)
        elif not Path(path).exists():
            where = "" if Path(path).is_absolute() else f" in {Path.cwd()}, where paths start"
            raise SettingError(key, f"{location} does not exist{where}. Correct the path.")
        self.files[location] = path
        return path

    @staticmethod
    def _in_nltk_data(url: str) -> str | None:
        folders = [*os.environ.get("NLTK_DATA", "").split(os.pathsep), f"{Path.home()}/nltk_data"]
        copies = (Path(folder, url.partition(NLTK)[2]) for folder in folders if NLTK in url)
        return next((str(copy) for copy in copies if copy.is_file()), None)

    def _download(self, url: str, sha256: str | None, head: int | None) -> str:
        name = re.sub(r"[^\w.-]", "_", urlsplit(url).path.rpartition("/")[2]) or "file"
        head = None if re.search(r"\.(zip|tar|tgz)\b", name) else head
        sha256 = sha256 or next((s for end, s in CHECKSUMS.items() if url.endswith(end)), None)
        name = re.sub(r"\.(gz|xz|bz2|zst)$", "", name) if head else name
        key = f"{digest(url, sha256, head)}/{name}"
        self.downloads[key] = {"url": url, "sha256": sha256, "head": head}
        return f"{self.shared}/downloads/{key}"

    def version(self, *paths: str) -> str:
        """Return a key that changes with the files. A download's path is such a key already."""
        own = f"{self.shared}/downloads/"
        return digest([p.removeprefix(own) if p.startswith(own) else fingerprint(p) for p in paths])

    def model(self, source: str, key: Key, revision: str | None = None, trust: bool = False) -> str:
        """Return the path of the file that will describe a model."""
        folder, contents = Path(source).expanduser(), None
        if folder.is_dir():
            files = [str(file) for file in sorted(folder.glob("[!.]*")) if file.is_file()]
            contents = [str(folder.resolve()), fingerprint(*files)]
        elif not re.fullmatch(r"\w[\w.-]*(/[\w.-]+)?", source) or folder.exists():
            raise SettingError(key, f"{source} is neither a folder nor a Hub id. Correct it.")
        readable = re.sub(r"[^A-Za-z0-9-]", "", folder.name)
        name = f"{readable}-{digest(source, revision, trust, contents)}"
        self.models[name] = {"source": source, "revision": revision, "trust_remote_code": trust}
        return f"{self.shared}/models/{name}.json"

    def corpus(self, given: dict[str, Any], key: Key) -> dict[str, Any]:
        """Return the arguments of `Corpus`."""
        location, form = given["path"], given["format"]
        language = re.split("[-_]", given["language"].lower())[0].replace("eng", "en")
        if form == "auto":
            ending = re.search(r"\.(conllu|json)(\.\w+)?$", location.lower())
            form = "prose" if location == SOTU else ending[1] if ending else "text"
        if language in UNSPACED_LANGUAGES and form in ("text", "prose"):
            raise SettingError(
                [*key, "language"],
                f"{language} has no spaces between words. Segment the corpus first, and set "
                "format: tokenized or conllu.",
            )
        lines = given["head"] if form in ("text", "tokenized") else None
        if location != SOTU:
            location = self.file(location, [*key, "path"], given["sha256"], lines)
        rest = {name: given[name] for name in ("head", "space_words")}
        return {"path": location, "format": form, "language": language, **rest}
