"""A page in headless Chromium, driven by real pointer, touch and key events."""

import io
import json
import time
from pathlib import Path

import numpy as np
from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

# No name resolves, so the browser itself reaches nothing either.
FLAGS = ["--headless=new", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"]

# Runs before the page's own script, and keeps how long each of its drawings took.
WATCH = "window.drawings = []; new PerformanceObserver((list) => drawings.push(...list.getEntries().map((e) => e.duration))).observe({type: 'measure'})"


class Browser:
    def __init__(self):
        options = webdriver.ChromeOptions()
        for argument in FLAGS:
            options.add_argument(argument)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        self.send("Page.addScriptToEvaluateOnNewDocument", source=WATCH)

    def send(self, command, **arguments):
        return self.driver.execute_cdp_cmd(command, arguments)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def wait(self, expression):
        deadline = time.monotonic() + 60
        while not self.evaluate(expression):
            assert time.monotonic() < deadline, f"never true: {expression}; {self.complaints()}"
            time.sleep(0.02)

    def resize(self, width, height, density=1, touch=False):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=density, mobile=touch)
        self.send("Emulation.setTouchEmulationEnabled", enabled=touch, maxTouchPoints=5)

    def load(self, path, size=(900, 700), density=1, touch=False, calm=True, scripts=True):
        self.driver.get("about:blank")
        self.complaints()
        self.requests()
        self.resize(*size, density, touch)
        self.send("Emulation.setEmulatedMedia", features=[{"name": "prefers-reduced-motion", "value": "reduce" if calm else "no-preference"}])
        self.send("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.driver.get(Path(path).resolve().as_uri())

    def open(self, path, **options):
        self.load(path, **options)
        self.wait("document.querySelector('#stage.live')")

    def fit_stage(self, width, height, density=1):
        """Makes the window as large as leaves the picture that much room."""
        self.resize(width, height, density)
        self.resize(width, 2 * height, density)
        self.driver.execute_script(f"Object.assign(stage.style, {{flex: 'none', height: '{height}px'}})")
        self.rest()

    def rest(self):
        """Waits until it has stopped drawing."""
        count = None
        while count != (count := self.drawings()):
            time.sleep(0.3)

    def drawings(self):
        return self.evaluate("drawings.length")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def picture(self, selector="#stage"):
        return np.array(Image.open(io.BytesIO(self.find(selector).screenshot_as_png)).convert("RGB")).astype(int)

    def complaints(self):
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def requests(self):
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        addresses = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
        return [address for address in addresses if not address.startswith("data:")]

    def mouse(self, kind, x, y, **more):
        self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, **more)

    def drag(self, start, end, shift=False):
        held = {"button": "left", "buttons": 1, "modifiers": 8 * shift}
        self.mouse("mousePressed", *start, clickCount=1, **held)
        for x, y in np.linspace(start, end, 4)[1:]:
            self.mouse("mouseMoved", x, y, **held)
        self.mouse("mouseReleased", *end, clickCount=1, **held)
        self.rest()

    def touch(self, starts, ends):
        """Moves each finger from its start to its end."""
        for step, places in enumerate(np.linspace(starts, ends, 6)):
            fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(places)]
            self.send("Input.dispatchTouchEvent", type="touchMove" if step else "touchStart", touchPoints=fingers)
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.rest()

    def slide(self, selector, share):
        box = self.find(selector).rect
        middle = box["y"] + box["height"] / 2
        self.drag((box["x"] + box["width"] / 2, middle), (box["x"] + box["width"] * share, middle))

    def close(self):
        self.driver.quit()
