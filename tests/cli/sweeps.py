"""What the tests of orrery sweep share."""

import contextlib
import json
import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from harness import HANG, Case, command

SIR = "sir --set width=19 --set height=13 --set initial=0.1"
# One run at a time, so that a signal finds it under way.
SLOW = f"{SIR} --vary infection=0.1:0.4:4 --replicas 1"


def manifest(stem: str) -> dict[str, Any]:
    found: dict[str, Any] = json.loads(Path(f"{stem}.manifest.json").read_text())
    return found


def size_of(name: str) -> int:
    return os.path.getsize(name) if os.path.exists(name) else 0


def content(name: str) -> bytes:
    return Path(name).read_bytes()


def folder() -> dict[Path, tuple[bytes, int, int]]:
    """Enough to show that no file was so much as written again."""
    return {p: (p.read_bytes(), p.stat().st_mtime_ns, p.stat().st_ino) for p in Path().iterdir()}


@contextlib.contextmanager
def started(arguments: list[str], **options: Any) -> Iterator["subprocess.Popen[str]"]:
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    with subprocess.Popen(arguments, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(process: "subprocess.Popen[str]", condition: Callable[[], bool]) -> None:
    """Or until the process has ended."""
    deadline = time.monotonic() + HANG
    while process.poll() is None and not condition():
        assert time.monotonic() < deadline, "it hangs"
        time.sleep(0.002)


def kill_at(line: str, name: str, size: int) -> bool:
    """Kills a sweep once a file is so long, and says whether it was still running."""
    with started(command(f"sweep {line}")) as process:
        wait_until(process, lambda: size_of(name) >= size)
        process.kill()
        notes = process.communicate()[1]
    assert process.returncode in (0, -signal.SIGKILL), notes
    return process.returncode != 0


class SweepCase(Case):
    def sweep(self, line: str, status: int = 0) -> dict[str, Any]:
        return self.answer(f"sweep {line}", status)

    def assert_same_files(self, got: str, wanted: str, *endings: str) -> None:
        for ending in (".csv", *endings):
            self.assertTrue(content(got + ending) == content(wanted + ending), got + ending)
