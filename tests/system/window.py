"""A real ndview window under Xvfb, driven by real events."""

import os
import select
import shlex
import subprocess
import time
from pathlib import Path

import numpy as np
from support import ENVIRONMENT, NDVIEW, picture, words
from Xlib import X, Xatom, display
from Xlib.protocol import event

PANEL, ROW, TOP = 300, 24, 8
LEFT_END, RIGHT_END, BOX, NEXT = 96, 214, 250, 280  # across a row of the panel


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Window:
    def __init__(self, name, *arguments):
        self.environment = {**ENVIRONMENT, "DISPLAY": name, "SDL_VIDEO_X11_XRANDR": "0"}
        with open("errors.txt", "w") as errors:
            self.process = subprocess.Popen([NDVIEW, *words(arguments)], env=self.environment, stdout=subprocess.PIPE, stderr=errors, bufsize=0)
        self.display = display.Display(name)
        self.window = eventually(self.find)
        self.do("windowfocus --sync", self.window.id)
        self.point(20, 20)

    def find(self):
        assert self.process.poll() is None, self.errors()
        search = ["xdotool", "search", "--onlyvisible", "--pid", str(self.process.pid), "--all", "--name", " - ndview"]
        found = subprocess.run(search, env=self.environment, capture_output=True).stdout.split()
        return found and self.display.create_resource_object("window", int(found[0]))

    def __enter__(self):
        return self

    def __exit__(self, fault, *_):
        try:
            if not fault and self.process.poll() is None:
                protocol = (32, [self.display.intern_atom("WM_DELETE_WINDOW"), 0, 0, 0, 0])
                self.window.send_event(event.ClientMessage(window=self.window, client_type=self.display.intern_atom("WM_PROTOCOLS"), data=protocol))
                self.display.flush()
                assert self.process.wait(30) == 0, self.errors()
        finally:
            self.process.kill()
            self.process.communicate()
            self.display.close()

    def errors(self):
        return Path("errors.txt").read_text()

    def do(self, *arguments):
        subprocess.run(["xdotool", *words(arguments)], env=self.environment, check=True)

    def point(self, x, y):
        self.do("mousemove --window", self.window.id, int(x), int(y))

    def hold(self, key, seconds=0.15):
        self.do("keydown", key, "sleep", seconds, "keyup", key)

    def drag(self, start, end, button=1):
        self.point(*start)
        self.do("mousedown", button)
        self.point(*end)
        self.do("mouseup", button)

    def place(self, row, across):
        return self.window.get_geometry().width - PANEL + across, TOP + ROW * row + ROW / 2

    def click(self, row, across):
        self.point(*self.place(row, across))
        self.do("click 1")

    def type(self, text):
        self.do("type", ["--", text])
        self.do("key Return")

    def command(self):
        """Also waits for all earlier events to have had their effect."""
        self.do("key k")
        assert select.select([self.process.stdout], [], [], 60)[0], self.errors()
        return shlex.split(self.process.stdout.readline().decode())[1:]

    def option(self, name):
        command = self.command()
        return [value for option, value in zip(command, command[1:]) if option == name]

    def screen(self):
        size = self.window.get_geometry()
        data = self.window.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xFFFFFFFF).data
        return np.frombuffer(data, np.uint8).reshape(size.height, size.width, 4)[..., 2::-1].astype(int)

    def picture(self):
        """What the window shows, once it has been checked against what its own command writes."""
        expected = picture(self.command())
        self.do("key F2")  # any key takes the message off the picture
        eventually(lambda: np.array_equal(self.screen()[:, : expected.shape[1]], expected))
        return expected

    def drop(self, path):
        """Plays the source of an XDND drag."""
        atom = self.display.intern_atom
        source = self.display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        messages = {"Enter": [5 << 24, atom("text/uri-list"), 0, 0], "Position": [0, 0, 0, atom("XdndActionCopy")], "Drop": [0, 0, 0, 0]}
        for name, data in messages.items():
            self.window.send_event(event.ClientMessage(window=self.window, client_type=atom("Xdnd" + name), data=(32, [source.id, *data])))
        self.display.flush()
        request = eventually(lambda: self.display.pending_events() and (found := self.display.next_event()).type == X.SelectionRequest and found)
        request.requestor.change_property(request.property, Xatom.STRING, 8, f"{Path(path).resolve().as_uri()}\r\n".encode())
        fields = {name: getattr(request, name) for name in ("time", "requestor", "selection", "target", "property")}
        request.requestor.send_event(event.SelectionNotify(**fields))
        self.display.flush()

    def processor_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")
