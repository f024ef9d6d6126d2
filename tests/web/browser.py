"""Debian's Chromium, with its software GPU, on a folder that is served from loopback."""

import functools
import http.server
import threading
import time

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

FLAGS = [
    "--headless=new",
    "--no-sandbox",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader",
    # Without these a WebGPU canvas has nowhere to be shown.
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
    # The page then starts paused, and leaves the processor to the tests.
    "--force-prefers-reduced-motion",
]
PATIENCE_SECONDS = 300


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()


class Browser:
    def __init__(self, root):
        handler = functools.partial(QuietHandler, directory=root)
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        options = webdriver.ChromeOptions()
        for flag in FLAGS:
            options.add_argument(flag)
        self.driver = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        self.driver.set_script_timeout(PATIENCE_SECONDS)
        self.downloads = root / "downloads"
        self.driver.execute_cdp_cmd(
            "Browser.setDownloadBehavior",
            {"behavior": "allow", "downloadPath": str(self.downloads)},
        )

    def close(self):
        self.driver.quit()
        self.server.shutdown()
        self.server.server_close()

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def open(self, path):
        self.driver.get(f"http://127.0.0.1:{self.server.server_port}/{path}")

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (value := condition()):
            assert time.monotonic() < deadline, self.find("body").text
            time.sleep(0.1)
        return value

    def state(self, selector):
        """Waits until the element has settled."""

        def settled():
            state = self.find(selector).get_attribute("data-state")
            return state not in (None, "starting", "running") and state

        return self.wait(settled)

    def download(self, selector, name):
        path = self.downloads / name
        path.unlink(missing_ok=True)
        self.find(f'{selector} [download="{name}"]').click()
        self.wait(lambda: path.exists() and not list(self.downloads.glob("*.crdownload")))
        return path

    def evaluate(self, body, *values):
        """Runs the body of an async function, which finds the values in `values`."""
        script = f"return (async (...values) => {{ {body} }})(...arguments)"
        return self.driver.execute_script(script, *values)
