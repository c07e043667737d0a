"""Put the data, style and scripts into one file."""

import re
from base64 import b64encode
from graphlib import TopologicalSorter
from pathlib import Path

from wordstrata.explorer.payload import Payload

ASSETS = Path(__file__).with_name("assets")
IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+?)";\n', re.MULTILINE)


def _script() -> str:
    """Join the modules, each after those that it imports. Their top-level names all differ."""
    sources = {file.name: file.read_text("utf-8") for file in sorted(ASSETS.glob("*.js"))}
    order = TopologicalSorter({name: IMPORT.findall(text) for name, text in sources.items()})
    joined = "\n".join(IMPORT.sub("", sources[name]) for name in order.static_order())
    return re.sub(r"^export ", "", joined, flags=re.MULTILINE)


def write_page(payload: Payload, path: Path) -> None:
    """Users' text is only ever inside base64, so none of it can be read as markup."""
    blocks = "\n".join(
        f'<script type="application/gzip" id="data/{name}">{b64encode(block).decode()}</script>'
        for name, block in payload.blocks().items()
    )
    page = (ASSETS / "page.html").read_text("utf-8")
    page = page.replace(
        "<!-- style -->", f"<style>{(ASSETS / 'page.css').read_text('utf-8')}</style>"
    )
    page = page.replace("<!-- script -->", f'{blocks}\n<script type="module">{_script()}</script>')
    path.write_text(page, "utf-8")
