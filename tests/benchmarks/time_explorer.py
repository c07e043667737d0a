"""The explorer with made-up results for 7 models, 13 layers, two K and 207,000 occurrences."""

import shutil
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from made_up import made_up_payload
from wordstrata.explorer.page import write_page

# From an event until the frame after the page has answered it, in milliseconds.
ANSWER = """async ([id, value]) => {
  const element = document.getElementById(id), box = element.getBoundingClientRect();
  const frame = () => new Promise(requestAnimationFrame);
  await frame();
  const start = performance.now();
  if (id === "stack" || id === "plane") {
    const at = {clientX: box.left + box.width * value, clientY: box.top + box.height / 2};
    element.dispatchEvent(new PointerEvent("pointermove", at));
  } else {
    element.value = value;
    element.dispatchEvent(new Event("change"));
  }
  do await frame(); while (document.body.ariaBusy === "true");
  await new Promise((done) => setTimeout(done));
  return performance.now() - start;
}"""
ACTIONS = {
    "layers": {
        "hover": [(plot, x / 20) for plot in ("stack", "plane") for x in range(3, 12)],
        "range filter": [("low", f"{x / 10}") for x in range(1, 10)],
    },
    "concepts": {
        "concept filter": [
            ("set", "set3"),
            ("aligned", "yes"),
            ("label", "_"),
            ("set", ""),
            ("aligned", "no"),
        ],
        "another layer": [("layer", f"{layer}") for layer in range(8)],
    },
}


def run(case, options):
    if case.name != "default":
        return
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "explorer.html")
        sets = [f"set{n}" for n in range(11)]
        write_page(made_up_payload(7, 13, 20_700, (1000, 600), 1500, sets)[0], path)
        case.say(f"the explorer: {path.stat().st_size / 1e6:.1f} MB")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        start = time.perf_counter()
        page.goto(path.as_uri())
        for what, selector in (
            ("usable", "body[aria-busy=false]"),
            ("drawn", "#stack[aria-busy=false]"),
        ):
            page.wait_for_selector(selector)
            case.say(f"{what} after {time.perf_counter() - start:.2f} s")
        for view, actions in ACTIONS.items():
            page.click(f"[data-view={view}]")
            page.wait_for_timeout(1000)
            for name, events in actions.items():
                times = [page.evaluate(ANSWER, event) for event in events]
                case.say(f"{name}: median {np.median(times):.0f} ms, worst {max(times):.0f} ms")
