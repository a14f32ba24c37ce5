"""Firefox and WebKit, under Selenium. Each driver is named by its path, so Selenium downloads nothing."""

import os
import shutil
from pathlib import Path

from selenium import webdriver


def _program(name):
    path = shutil.which(name)
    assert path, f"{name} is not on the PATH. `make browsers` installs it."
    return path


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or _program("firefox")
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    assert browser, "WebKit's MiniBrowser is missing. `make browsers` installs it."
    options.binary_location = str(browser)
    options.add_argument("--automation")
    # Without a graphics card, compositing in software is most of the work.
    env = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=env))
