"""Kills the program while it writes each kind of file. SMALL_DISK names small_disk.c, built."""

import os
import random
import shlex
import signal
import subprocess
import time
import unittest
from pathlib import Path

import numpy as np
from harness import HANG, HERE, WALKERS, Case, command, write

KILLS = 3 * int(os.environ.get("ORRERY_TEST_ROUNDS", "1"))
EARLIER = b"what was there before"
SOUP = "run life --set width=200 --set height=200 --steps 20"
BOUNCE = shlex.quote(str(HERE / "../../examples/bounce.jsonl"))

# Each ends in the name of the file that it writes.
WRITERS = [
    *(f"{SOUP} --out out.{kind}" for kind in ("npy", "rle", "png", "gif", "npz")),
    f"{SOUP} --stats out.csv",
    f"run {WALKERS} --steps 2 --out out.npz",
    "run forest-fire --steps 2 --save forest=out.asc",
    "run schelling --steps 1 --save people=out.csv",
    *(f"convert noise.npy out.{kind}" for kind in ("png", "jpg", "fits")),
    *(f"paint {BOUNCE} --out out.{kind}" for kind in ("ora", "png", "gif")),
    "sort table.csv --by y --out out.csv",
    *(f"plot table.csv --x x --y y --out out.{kind}" for kind in ("svg", "png")),
]


def files() -> set[str]:
    return set(os.listdir())


@unittest.skipUnless(os.environ.get("SMALL_DISK"), "SMALL_DISK is not set")
class Kills(Case):
    def test_at_a_random_byte_of_each_kind_of_file(self) -> None:
        chance = random.Random(1)
        np.save("noise.npy", np.random.default_rng(1).integers(0, 256, (300, 400), np.uint8))
        write("table.csv", "x,y\n" + "".join(f"{x},{x * x % 97}\n" for x in range(500)))
        for line in WRITERS:
            with self.subTest(line):
                target = Path(line.split()[-1].split("=")[-1])
                self.call(line)
                whole = target.stat().st_size
                target.write_bytes(EARLIER)
                before = files()
                for room in (whole - 1, *(chance.randrange(whole) for _ in range(KILLS - 1))):
                    disk = {"DISK_ROOM": str(room), "DISK_KILLS": "1"}
                    preload = {"LD_PRELOAD": os.environ["SMALL_DISK"]}
                    self.call(line, -signal.SIGKILL, env=os.environ | disk | preload)
                    self.assertEqual(target.read_bytes(), EARLIER, f"killed at byte {room}")
                    self.assertEqual(files(), before)

    def test_at_a_random_time_of_a_run_with_a_video(self) -> None:
        """ffmpeg writes the video, so this kill goes by the clock. Any moment must do."""
        chance = random.Random(2)
        targets = [Path(f"out.{kind}") for kind in ("mp4", "gif", "npz")]
        line = f"{SOUP} --every 1 " + " ".join(f"--out {target}" for target in targets)
        self.call(line)
        begun = time.monotonic()
        self.call(line)
        seconds = time.monotonic() - begun
        whole = {target: target.read_bytes() for target in targets}
        for _ in range(3 * KILLS):
            for target in targets:
                target.write_bytes(EARLIER)
            with subprocess.Popen(command(line), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
                time.sleep(chance.uniform(0, seconds))
                run.kill()
                run.communicate(timeout=HANG)
            for target in targets:
                self.assertTrue(target.read_bytes() in (EARLIER, whole[target]), target)
