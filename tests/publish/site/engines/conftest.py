"""WebKit and Firefox, each behind the same few commands, through the WebDriver that it comes with.

WebKit has a driver for the classic protocol. Firefox speaks WebDriver BiDi by itself.
"""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest
from websockets.sync.client import connect

PATIENCE = 60
HOST = "127.0.0.1"


def eventually(attempt, what):
    """The first true value that `attempt` gives."""
    deadline = time.monotonic() + PATIENCE
    while not (value := attempt()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


class ScriptError(Exception):
    pass


class Engine:
    def wait_for(self, expression):
        def attempt():
            try:
                return self.evaluate(expression)
            except ScriptError:  # The page may be on its way.
                return None

        return eventually(attempt, expression)

    def text(self, selector):
        return self.wait_for(f"$({json.dumps(selector)}).innerText")

    def tap(self, selector):
        """With the pointer, so that whatever covers it would take the tap."""
        x, y = self.wait_for(f"""(async (it) => {{
            it.scrollIntoView({{ block: "center" }});
            await drawn();
            const before = it.getBoundingClientRect();
            await drawn();
            const {{ left, top, width, height }} = it.getBoundingClientRect();
            return top === before.top && shows(it) && [left + width / 2, top + height / 2];
        }})($({json.dumps(selector)}))""")
        steps = [{"type": "pointerMove", "x": int(x), "y": int(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act({"type": "pointer", "id": "finger", "actions": steps})

    def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.act({"type": "key", "id": "keys", "actions": steps})

    def goto(self, url):
        self.navigate(url)
        self.wait_for("document.readyState === 'complete'")

    def reload(self):
        self.evaluate("(window.isOld = true, setTimeout(() => location.reload()))")
        self.wait_for("!window.isOld && document.readyState === 'complete'")


class WebKit(Engine):
    def __init__(self, port):
        self._port, self._session = port, "/session"
        self._session += "/" + self._send("", capabilities={})["sessionId"]

    def _send(self, command, **body):
        connection = HTTPConnection(HOST, self._port, timeout=PATIENCE)
        connection.request("POST", self._session + command, json.dumps(body))
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        if response.status != 200:
            raise ScriptError(value)
        return value

    def navigate(self, url):
        self._send("/url", url=url)

    def evaluate(self, expression):
        return self._send("/execute/sync", script=f"return ({expression})", args=[])

    def act(self, source):
        self._send("/actions", actions=[source])

    def resize(self, width, height):
        """The window has bars of its own around the page."""
        extra = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self._send("/window/rect", width=width + extra[0], height=height + extra[1])


class Firefox(Engine):
    def __init__(self, connection):
        self._connection, self._count = connection, 0
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._count += 1
        self._connection.send(json.dumps({"id": self._count, "method": method, "params": params}))
        answer = json.loads(self._connection.recv(PATIENCE))
        if answer["type"] == "error":
            raise ScriptError(answer["message"])
        return answer["result"]

    def navigate(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        target = {"context": self._tab}
        ran = self._send("script.evaluate", expression=script, target=target, awaitPromise=True)
        if ran["type"] == "exception":
            raise ScriptError(ran["exceptionDetails"]["text"])
        return json.loads(ran["result"]["value"])

    def act(self, source):
        self._send("input.performActions", context=self._tab, actions=[source])

    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        self._send("browsingContext.setViewport", context=self._tab, viewport=viewport)


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def listening(command, port, home):
    """Run a command, with all that it starts, for the length of a `with` block."""
    log = home / "log.txt"
    with log.open("wb") as output:
        environment = os.environ | {"HOME": str(home)}
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        )

    def is_listening():
        assert process.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex((HOST, port)) == 0

    try:
        eventually(is_listening, command[0])
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def webkit(home):
    port = free_port()
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1024x24"]
    # With no graphics card, WebKit composites through Mesa's software GL, which crashes at times.
    driver = ["env", "WEBKIT_DISABLE_COMPOSITING_MODE=1", "WebKitWebDriver", f"--port={port}"]
    with listening([*screen, *driver], port, home):
        yield WebKit(port)


@contextmanager
def firefox(home):
    port = free_port()
    command = ["firefox-esr", "--headless", "--profile", home, f"--remote-debugging-port={port}"]
    with (
        listening(command, port, home),
        connect(f"ws://{HOST}:{port}/session", proxy=None, open_timeout=PATIENCE) as connection,
    ):
        yield Firefox(connection)


@pytest.fixture(
    scope="session",
    params=[
        pytest.param(start, id=start.__name__, marks=pytest.mark.xdist_group(start.__name__))
        for start in (webkit, firefox)
    ],
)
def engine(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp(request.param.__name__)) as started:
        yield started
