"""Reloading a file that changes."""

import os
import shutil
from pathlib import Path

import numpy as np
from desktop import DesktopCase
from harness import GLIDER, R_PENTOMINO, Cells, write

MODEL = """\
//! model "Counts upward"
//! world 16 x 16 bounded
//! field level u8

//! step level
fn grow(cell: vec2i, before: u32) -> u32 { return before + 1u; }

//! colour cells
fn shade(cell: vec2i) -> vec3f { return vec3f(0.0, 0.2, f32(level_at(cell)) / 32.0); }
"""


def reddish(pixels: Cells) -> int:
    red, green, blue = np.moveaxis(pixels.astype(int), 2, 0)
    return int(np.count_nonzero((red > green + 10) & (red > blue + 10)))


class Reloading(DesktopCase):
    def test_a_model_in_place_by_rename_and_with_a_fault(self) -> None:
        write("model.wgsl", MODEL)
        window = self.view("model.wgsl --steps 3")
        window.paused_at(3, self.hash_of("model.wgsl --steps 3"))

        # Of the same length, so that only the time tells.
        write("model.wgsl", MODEL.replace("+ 1u", "+ 2u"))
        window.says("reloaded model.wgsl")
        window.paused_at(3, self.hash_of("model.wgsl --steps 3"))

        write("new.wgsl", MODEL.replace("+ 1u", "+ 5u"))
        wanted = [self.hash_of(f"new.wgsl --steps {steps}") for steps in range(5)]
        os.replace("new.wgsl", "model.wgsl")
        window.paused_at(3, wanted[3])
        self.assertLess(reddish(window.pixels()), 1000)

        write("model.wgsl", MODEL.replace("+ 1u", "+ oops"))
        line = MODEL[: MODEL.index("+ 1u")].count("\n") + 1
        window.says(f"model.wgsl:{line}")
        self.assertIn("oops", window.said())
        window.shows("the error", lambda now: reddish(now) > 10_000)
        window.press("n")
        window.paused_at(4, wanted[4])
        window.press("r")
        window.paused_at(0, wanted[0])

        write("model.wgsl", MODEL)
        window.says("reloaded", 3)
        window.shows("no error", lambda now: reddish(now) < 1000)
        window.press("n")
        window.paused_at(1, self.hash_of("model.wgsl --steps 1"))

    def test_a_pattern_that_is_gone_for_a_while(self) -> None:
        write("pattern.rle", GLIDER)
        window = self.view("pattern.rle --steps 8")
        window.paused_at(8)
        shutil.move("pattern.rle", "pattern.rle~")
        window.press("n")
        window.paused_at(9)
        window.press("r")
        window.paused_at(0, self.hash_of("pattern.rle~ --steps 0"))
        write("pattern.rle", R_PENTOMINO)
        window.paused_at(0, self.hash_of("pattern.rle --steps 0"))
        self.assertEqual(window.said().count("reloaded"), 1)

    def test_a_failure_to_save_loses_nothing(self) -> None:
        Path("gone").mkdir()
        os.chdir("gone")
        window = self.view("life --set width=64 --set height=64 --steps 5")
        reached = window.paused_at(5)
        os.chdir("..")
        Path("gone").rmdir()
        window.press("c")
        window.says("life-000005.npz")
        window.shows("the error", lambda now: reddish(now) > 10_000)
        self.assertEqual(window.quit()["hash"], reached)
