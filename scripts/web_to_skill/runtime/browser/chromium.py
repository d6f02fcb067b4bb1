"""Finding and starting Chromium."""

from __future__ import annotations

import asyncio
import os
import shutil
import subprocess
import sys
from typing import TYPE_CHECKING

from web_to_skill.runtime.errors import Failure

if TYPE_CHECKING:
    from playwright.async_api import Browser, Playwright

_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")  # They draw no window: less work.
_NAMES = ("google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge")
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    *(
        os.path.join(os.environ[root], program)
        for program in (
            r"Google\Chrome\Application\chrome.exe",
            r"Microsoft\Edge\Application\msedge.exe",
        )
        for root in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
        if root in os.environ
    ),
)
# This takes the place of Playwright's list. The first three lines keep what matters of that; the
# rest is a window's own interface and spare processes, a third of the work of starting.
_UNWANTED = """
AimEnabled AvoidCorsURLLoaderRestartOnRedirect DestroyProfileOnBrowserClose HttpsUpgrades
HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter NetworkTimeServiceQuerying PaintHolding
OptimizationHints PreconnectToSearch Translate msForceBrowserSignIn
InitialWebUI PreloadTopChromeWebUI WebUIOmniboxAimPopup WebUIOmniboxFullPopup WebUIOmniboxPopup
WebUIReloadButton RenderDocument SpareRendererForSitePerProcess
"""
# The browser gets no network of its own. What the guarded client does not answer for it
# (WebSockets, pop-ups, preconnects, its own services) therefore goes nowhere.
_ARGUMENTS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--blink-settings=imagesEnabled=false",
    "--disable-gpu",
    "--disable-software-rasterizer",
    f"--disable-features={','.join(_UNWANTED.split())}",
)
INSTALL = "python -m playwright install --with-deps chromium"


def find_browser(windowed: bool = False) -> str | None:
    """Return the browser that WEB_TO_SKILL_BROWSER names, or an installed one, or None."""
    if named := os.environ.get("WEB_TO_SKILL_BROWSER"):
        if found := shutil.which(named):
            return found
        raise Failure(
            f"WEB_TO_SKILL_BROWSER names {named}, which is no program. "
            f"Correct it, or unset it and run: {INSTALL}"
        )
    programs = (*(() if windowed else _SHELLS), *_NAMES, *_PLACES)
    return next(filter(None, map(shutil.which, programs)), None)


def download_browser() -> bool:
    """Download Playwright's own Chromium, and return whether that worked."""
    print("No browser was found; downloading Playwright's Chromium.", file=sys.stderr)
    command = [sys.executable, "-m", "playwright", "install", "chromium"]
    return not subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode


async def launch(playwright: Playwright, may_download: bool, windowed: bool = False) -> Browser:
    """Start the browser. A `windowed` one is the user's to drive, and has its own network."""
    from playwright.async_api import Error

    path = find_browser(windowed)
    missing = not path and not os.path.exists(playwright.chromium.executable_path)
    if missing and not (may_download and await asyncio.to_thread(download_browser)):
        raise Failure(f"No Chrome, Edge or Chromium was found. Install one, or run: {INSTALL}")
    sandbox = not (hasattr(os, "geteuid") and os.geteuid() == 0)
    env: dict[str, str | float | bool] = {**os.environ}
    if os.name == "posix" and len(os.environ.get("TMPDIR", "")) > 55:
        env["TMPDIR"] = "/tmp"  # Chromium keeps a socket there, whose path must be short.
    while True:
        try:
            return await playwright.chromium.launch(
                executable_path=path,
                args=() if windowed else _ARGUMENTS,
                headless=not windowed,
                env=env,
                chromium_sandbox=sandbox,
                handle_sigint=False,
            )
        except Error as error:
            # Containers and some Linux systems refuse the namespaces that the sandbox needs.
            refusals = ("sandboxing failed", "usable sandbox", "new namespace", "suid sandbox")
            if not (sandbox and any(text in error.message.lower() for text in refusals)):
                cause = error.message.partition("\n")[0]
                step = (
                    "It needs a desktop; elsewhere, copy the cookie file from one."
                    if windowed
                    else f"Run: {INSTALL}"
                )
                raise Failure(f"The browser did not start ({cause}). {step}") from None
            sandbox = False
