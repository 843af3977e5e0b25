"""Headless Chromium and Firefox for the tests of pages."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service as ChromeService
    from selenium.webdriver.firefox.service import Service as FirefoxService
except ImportError:
    webdriver = None

WIDTH, HEIGHT = 1280, 900
SEARCH_PATH = f"{os.environ['PATH']}:{Path(__file__).parents[2] / 'build/geckodriver/bin'}"

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
]


def _program(*names: str) -> str:
    found = next(filter(None, (shutil.which(name, path=SEARCH_PATH) for name in names)), None)
    if not (webdriver and found):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"this needs {names[0]} and selenium; `make setup-browser` installs them")
    return found


@contextmanager
def chromium() -> Iterator[webdriver.Chrome]:
    binary, driver = _program("chromium"), _program("chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    for flag in [*FLAGS, f"--window-size={WIDTH},{HEIGHT}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(service=ChromeService(driver), options=options) as browser:
        yield browser


@contextmanager
def firefox() -> Iterator[webdriver.Firefox]:
    binary, driver = _program("firefox-esr", "firefox"), _program("geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    for flag in ["--headless", f"--width={WIDTH}", f"--height={HEIGHT}"]:
        options.add_argument(flag)
    options.set_preference("network.dns.disabled", True)
    options.set_preference("ui.systemUsesDarkTheme", 0)
    with (
        tempfile.NamedTemporaryFile("r", errors="replace") as log,
        webdriver.Firefox(service=FirefoxService(driver, log_path=log.name), options=options) as browser,
    ):
        browser.output = log
        yield browser


BROWSERS = {"chromium": chromium, "firefox": firefox}


def open_page(browser: webdriver.Remote, page: Path, fragment: str = "") -> None:
    """Loads the page even if the browser is on it already."""
    if browser.current_url.startswith(page.resolve().as_uri()):
        browser.get("about:blank")
    browser.get(page.resolve().as_uri() + fragment)


def open_on_a_phone(browser: webdriver.Remote, page: Path, fragment: str = "") -> None:
    """In a frame, since neither browser's window gets as narrow."""
    frame = page.with_name("phone.html")
    frame.write_text(
        f'<!DOCTYPE html><meta charset="utf-8"><iframe src="{page.name}{fragment}" width="390" height="700">'
    )
    open_page(browser, frame)
    browser.switch_to.frame(0)


def console_errors(browser: webdriver.Remote) -> list[str]:
    """Those since the last call: uncaught exceptions, and loads that failed or were refused."""
    if browser.name == "firefox":
        return [line for line in browser.output if line.startswith("JavaScript error: file:")]
    return [entry["message"] for entry in browser.get_log("browser") if entry["level"] == "SEVERE"]
