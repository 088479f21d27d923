"""Opens web pages in headless Chromium, and prints how large they are and how fast they play.

Usage: pages.py NDVIEW SCRATCH
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "system"))
from browser import Browser  # noqa: E402

SECONDS = 4
PAGES = [
    "tesseract --spin xw",
    "120-cell --cut w=min..max",
    "120-cell --project stereo --spin xw",
    "120-cell --style glass --spin xw",
]


def measure(browser: Browser, page: Path) -> str:
    start = time.perf_counter()
    browser.open(page, size=(900, 1000), calm=False)
    opening = time.perf_counter() - start
    browser.driver.execute_script("Object.assign(stage.style, {flex: 'none', height: '900px'})")
    time.sleep(2)
    first, widths = browser.drawings(), []
    start = time.perf_counter()
    while time.perf_counter() - start < SECONDS:
        time.sleep(0.5)
        widths.append(browser.evaluate("picture.width"))
    rate = (browser.drawings() - first) / (time.perf_counter() - start)
    return f"{page.stat().st_size / 1000:.0f} kB | {opening:.2f} s | {rate:.0f} | {statistics.median(widths):.0f}"


def main(ndview: str, folder: str) -> None:
    page = Path(folder) / "page.html"
    browser = Browser()
    print("\n| Page | Size | Opens in | Frames a second | Pixels drawn across |\n|---|---|---|---|---|")
    try:
        for options in PAGES:
            subprocess.run([ndview, *options.split(), "--fps", "60", "-o", page], check=True)
            print(f"| `{options}` | {measure(browser, page)} |", flush=True)
    finally:
        browser.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
