"""Runs `orrery view` on an X server of its own, presses its keys and looks at its pixels."""

import json
import os
import re
import shutil
import struct
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from harness import HANG, Case, Cells, command

SCREEN = "1000x700x24"

# Cell x, y is CELLS[y, x]. The corners are alive, so that the lit pixels give the world's place.
CELLS = (np.random.default_rng(5).random((12, 16)) < 0.35).astype(np.uint8)
CELLS[::11, ::15] = 1


def until[T](wanted: str, look: Callable[[], T]) -> T:
    """Gives what `look` does, once that is true."""
    deadline = time.monotonic() + HANG
    while not (found := look()):
        assert time.monotonic() < deadline, f"never saw {wanted}"
        time.sleep(0.03)
    return found


def bright(pixels: Cells) -> Cells:
    return (pixels.mean(axis=2) >= 128).astype(np.uint8)


def bounds(mask: Cells) -> tuple[int, int, int, int]:
    """The left, top, width and height of what is set."""
    rows, columns = np.nonzero(mask)
    if len(rows) == 0:
        return 0, 0, 0, 0
    left, top = int(columns.min()), int(rows.min())
    return left, top, int(columns.max()) + 1 - left, int(rows.max()) + 1 - top


def middles(box: tuple[int, int, int, int], shape: tuple[int, ...]) -> tuple[Any, Any]:
    """The column of each x, and the row of each y, of a grid that fills the box."""
    left, top, width, height = box
    return (
        (left + (np.arange(shape[1]) + 0.5) * width / shape[1]).astype(int),
        (top + (np.arange(shape[0]) + 0.5) * height / shape[0]).astype(int),
    )


def cells_shown(pixels: Cells, box: tuple[int, int, int, int], shape: tuple[int, ...]) -> Cells:
    columns, rows = middles(box, shape)
    return bright(pixels)[np.ix_(rows, columns)]


def end(process: subprocess.Popen[Any]) -> None:
    process.terminate()
    try:
        process.communicate(timeout=HANG)
    finally:
        process.kill()


class Window:
    def __init__(self, case: "DesktopCase", line: str, **variables: str) -> None:
        self.case = case
        self.notes = Path(case.server_folder, "notes")
        with self.notes.open("w") as notes:
            self.process = subprocess.Popen(
                command(f"view --size 480x360 {line} --json"),
                stdout=subprocess.PIPE,
                stderr=notes,
                text=True,
                env=case.environment | variables,
            )
        case.addCleanup(lambda: self.process.returncode is None and end(self.process))
        search = ("search", "--all", "--onlyvisible", "--pid", self.process.pid, "--name", "Orrery$")
        self.id = self.until("the window", lambda: self.xdotool(*search, check=False))
        self.do("windowfocus")
        self.point(2, 2)

    def until[T](self, wanted: str, look: Callable[[], T]) -> T:
        def look_while_alive() -> T:
            assert self.process.poll() is None, f"it ended before {wanted}\n{self.said()}"
            return look()

        return until(wanted, look_while_alive)

    def xdotool(self, *words: object, check: bool = True) -> str:
        return subprocess.run(
            ["xdotool", *map(str, words)],
            capture_output=True,
            text=True,
            check=check,
            timeout=HANG,
            env=self.case.environment,
        ).stdout.strip()

    def do(self, verb: str, *words: object) -> str:
        return self.xdotool(verb, self.id, *words)

    def press(self, keys: str) -> None:
        self.xdotool("key", *keys.split())

    def point(self, x: int, y: int) -> None:
        self.xdotool("mousemove", "--window", self.id, x, y)

    def click(self, x: int, y: int, button: int = 1) -> None:
        self.xdotool("mousemove", "--window", self.id, x, y, "click", button)

    def drag(self, start: tuple[int, int], finish: tuple[int, int], button: int = 1) -> None:
        move = ("mousemove", "--window", self.id)
        self.xdotool(*move, *start, "mousedown", button, *move, *finish, "mouseup", button)

    def said(self) -> str:
        return self.notes.read_text()

    def says(self, part: str, times: int = 1) -> None:
        self.until(f"the note {part!r}", lambda: self.said().count(part) >= times)

    def titled(self, pattern: str) -> re.Match[str]:
        found = self.until(pattern, lambda: re.search(pattern, self.do("getwindowname")))
        assert found
        return found

    def paused_at(self, step: int, hash: str = r"\w+") -> str:
        return self.titled(f"paused at step {step}, hash ({hash})")[1]

    def pixels(self) -> Cells:
        """From the server's own memory, which it keeps as an XWD file."""
        geometry = self.xdotool("getwindowgeometry", "--shell", self.id)
        left, top, width, height = map(int, re.findall(r"(?:X|Y|WIDTH|HEIGHT)=(-?\d+)", geometry))
        dump = Path(self.case.server_folder, "Xvfb_screen0").read_bytes()
        header = struct.unpack(">25I", dump[:100])
        rows, pitch = header[5], header[12]
        screen = np.frombuffer(dump[-rows * pitch :], np.uint8).reshape(rows, -1, 4)
        return screen[top : top + height, left : left + width, 2::-1]

    def shows(self, wanted: str, holds: Callable[[Cells], object]) -> Cells:
        """The first picture of which that holds twice in a row: one may be caught half drawn."""
        last: list[Cells] = []

        def look() -> bool:
            before = last[:]
            last[:] = [self.pixels()]
            return bool(before and np.array_equal(before[0], last[0]) and holds(last[0]))

        self.until(wanted, look)
        return last[0]

    def shows_again(self, pixels: Cells) -> None:
        self.shows("the same picture", lambda now: np.array_equal(now, pixels))

    def changes_from(self, pixels: Cells) -> Cells:
        return self.shows("a change", lambda now: not np.array_equal(now, pixels))

    def bare(self) -> Cells:
        """Hides the figures, and gives the scene alone."""
        with_figures = self.shows("a first frame", lambda now: now.any())
        self.press("i")
        return self.changes_from(with_figures)

    def saved(self, key: str) -> str:
        count = self.said().count("saved ")
        self.press(key)
        self.says("saved ", count + 1)
        return str(re.findall(r"saved (.*)", self.said())[-1])

    def quit(self) -> dict[str, Any]:
        self.press("q")
        return self.ended(0)

    def ended(self, status: int) -> dict[str, Any]:
        printed, _ = self.process.communicate(timeout=HANG)
        self.case.assertEqual(self.process.returncode, status, self.said())
        self.case.assertNotRegex(self.said(), "Sanitizer|runtime error")
        answer: dict[str, Any] = json.loads(printed)
        return answer


class DesktopCase(Case):
    server_folder: str
    environment: dict[str, str]

    @classmethod
    def setUpClass(cls) -> None:
        for program in "Xvfb", "xdotool":
            if not shutil.which(program):
                raise unittest.SkipTest(f"{program} was not found on PATH")
        cls.server_folder = cls.enterClassContext(tempfile.TemporaryDirectory())
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", SCREEN, "-fbdir", cls.server_folder]
            + ["-nolisten", "tcp", "-noreset", "-nocursor"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        cls.addClassCleanup(end, server)
        assert server.stdout
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        cls.environment = os.environ | {
            "DISPLAY": f":{number}",
            "SDL_VIDEO_DRIVER": "x11",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
            "XDG_RUNTIME_DIR": cls.server_folder,
        }

    def view(self, line: str, **variables: str) -> Window:
        return Window(self, line, **variables)

    def view_cells(self, **variables: str) -> tuple[Window, tuple[int, int, int, int]]:
        """CELLS, paused and bare, and the box that they fill."""
        np.save("cells.npy", CELLS)
        window = self.view("cells.npy --cells --steps 0", **variables)
        window.paused_at(0)
        pixels = window.bare()
        box = bounds(bright(pixels))
        self.assert_cells(cells_shown(pixels, box, CELLS.shape), CELLS)
        return window, box
