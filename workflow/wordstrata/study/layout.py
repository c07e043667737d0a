"""Read a file's model and layer off its path, `…/<model>/layer-<layer>/…`."""

import re
from collections.abc import Iterable


def layer_of(path: str) -> tuple[str, int]:
    model, layer = re.findall(r"([^/]+)/layer-(\d+)(?=/(?:k-\w+/)?[^/]+$)", path)[-1]
    return model, int(layer)


def by_layer(paths: Iterable[str]) -> dict[tuple[str, int], str]:
    return {layer_of(path): path for path in paths}
