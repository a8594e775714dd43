"""Running `referee host` on loopback, and playing at it: from real browsers, or by bare requests."""

import http.client
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from urllib.parse import urlencode, urlsplit

from axe_playwright_python.sync_playwright import Axe

NAME = "table.test"  # Not localhost, so that a page is as insecure as on a phone.
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
_QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
_MISFITS = """() => {
  const controls = [...document.querySelectorAll("button, a, input, select, textarea, summary")];
  const seen = controls.filter((one) => one.checkVisibility());
  const isSmall = (one) => Math.min(one.getBoundingClientRect().width, one.getBoundingClientRect().height) < 43.5;
  const zooms = (one) => one.matches("input, select, textarea") && parseFloat(getComputedStyle(one).fontSize) < 16;
  const wide = document.documentElement.scrollWidth > Math.min(innerWidth, screen.width) ? ["it scrolls sideways"] : [];
  return [...wide, ...seen.filter((one) => isSmall(one) || zooms(one)).map((one) => one.outerHTML)];
}"""


def launch(playwright, *flags):
    """The system's Chromium, or else Playwright's own. No other name than the table's resolves."""
    rules = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    channel = None if found else "chromium"  # Its headless shell has no microphone.
    return playwright.chromium.launch(
        executable_path=found, channel=channel, args=[rules, "--no-proxy-server", *_QUIET, *flags]
    )


class Host:
    """The real program."""

    def __init__(self, *flags, port=0, env=None):
        self._command = [sys.executable, "-m", "referee", "host", "--bind", "127.0.0.1", "--address", NAME, "--json"]
        self._command += map(str, flags)
        self._env = os.environ | (env or {})
        self.start(port)

    def start(self, port):
        self.process = subprocess.Popen(
            [*self._command, "--port", str(port)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=self._env,
            text=True,
        )
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        told = json.loads(line)
        self.join, self.screen, self.code, self.port = told["join"], told["screen"], told["code"], told["port"]

    def stop(self, how=signal.SIGINT):
        """What it said on standard error."""
        if self.process.returncode is None:
            self.process.send_signal(how)
            self.said = self.process.communicate(timeout=30)[1]
        assert "Traceback" not in self.said, self.said
        return self.said

    def restart(self, how=signal.SIGKILL):
        self.stop(how)
        self.start(self.port)


class Caller:
    """A browser without the browser. `heard` is every byte of every answer."""

    def __init__(self, host, code=None, name=None, page="seat"):
        self.host, self.page, self.cookie, self.heard, self.html = host, page, "", [], ""
        if code:
            assert self.request("POST", "/enter", urlencode({"code": code}))[0] == 200
        if name:
            assert not self.tap("join", name=name).get("refusal")

    @classmethod
    def of_the_host(cls, host):
        return cls(host, urlsplit(host.screen).fragment, page="screen")

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.host.port, timeout=120)
        own = {"Host": f"{NAME}:{self.host.port}", "Origin": f"http://{NAME}:{self.host.port}", "Cookie": self.cookie}
        connection.request(method, path, body, {name: value for name, value in (own | headers).items() if value})
        response = connection.getresponse()
        text, self.headers = response.read().decode(), response.headers
        connection.close()
        self.cookie = response.headers.get("Set-Cookie", self.cookie).partition(";")[0]
        self.heard.append(text)
        return response.status, text

    def look(self, since=""):
        view = json.loads(self.request("GET", f"/view?page={self.page}&since={since}")[1])
        self.version, self.html = view["version"], view["html"]
        return self.text

    def wait_for(self, text):
        deadline = time.monotonic() + 120
        self.look()
        while text not in self.text:
            assert time.monotonic() < deadline, f"{text!r} did not appear in: {self.text}"
            self.look(self.version)
        return self.text

    @property
    def text(self):
        return " ".join(re.sub(r"<[^>]*>", "", self.html).replace("&#39;", "'").split())

    @property
    def at(self):
        return found[1] if (found := re.search(r'data-at="([^"]*)"', self.html)) else ""

    def tap(self, do, at=None, **fields):
        """The answer, or the status of a request that is turned away. Without `at`, it looks at the table first."""
        if at is None:
            self.look()
        body = urlencode({"do": do, "at": at or self.at, **fields}, doseq=True)
        status, text = self.request("POST", f"/do?page={self.page}", body)
        return json.loads(text) if status == 200 else {"status": status, "refusal": text}

    def must(self, do, **fields):
        answer = self.tap(do, **fields)
        assert not answer.get("refusal"), answer["refusal"]
        return answer


class Phone:
    """A real browser with cookies of its own. `faults` are its console's errors."""

    def __init__(self, browser, address, name=None, device=PHONE):
        self.context = browser.new_context(**device)
        self.context.set_default_timeout(90_000)
        self.page, self.faults = self.context.new_page(), []
        self.page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.goto(address)
        if name:
            self.type("Your name", name)
            self.tap("Join")
            self.sees(f"You are in, {name}")

    def field(self, label):
        return self.page.get_by_label(label).locator("visible=true").first

    def type(self, label, text):
        self.field(label).fill(text)

    def tap(self, label, sure=False):
        self.page.get_by_role("button", name=label, exact=True).first.click()
        if sure:
            self.page.get_by_role("button", name="Yes, do it").click()
        self.page.locator("main:not([aria-busy])").wait_for()

    def tick(self, *labels):
        for label in labels:
            self.page.locator("label").filter(has_text=re.compile(rf"^\s*{label}\b")).locator("input").first.check()

    def open(self, summary):
        self.page.locator("details:not([open]) > summary").filter(has_text=summary).first.click()

    def sees(self, text):
        self.page.get_by_text(text).locator("visible=true").first.wait_for()

    @property
    def text(self):
        return " ".join(self.page.locator("main").inner_text().split())

    def check(self, picture=None):
        """That the screen suits a thumb and a screen reader. With REFEREE_PICTURES set, a picture is kept there."""
        if picture and (folder := os.environ.get("REFEREE_PICTURES")):
            self.page.screenshot(path=f"{folder}/{picture}.png", full_page=True)
        assert self.page.evaluate(_MISFITS) == []
        found = Axe().run(self.page)
        assert not found.violations_count, found.generate_report()
