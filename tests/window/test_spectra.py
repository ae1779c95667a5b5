"""Pictures and videos beside their spectra."""

import os
import subprocess

import numpy as np
from astropy.io import fits
from desktop import DesktopCase, Window, bounds, middles
from harness import HANG, Cells
from PIL import Image

SIDE = 32
Y, X = np.mgrid[:SIDE, :SIDE]
# Five cycles across and three down.
WAVE = 128 + 100 * np.cos(2 * np.pi * (5 * X + 3 * Y) / SIDE)
Box = tuple[int, int, int, int]


def box_of(pixels: Cells) -> Box:
    """That of the picture, in the left half of the window."""
    return bounds((pixels[:, :240] != pixels[0, 0]).any(axis=2).astype(np.uint8))


def sampled(pixels: Cells, box: Box, half: int) -> np.ndarray:
    columns, rows = middles(box, (SIDE, SIDE))
    return np.asarray(pixels[np.ix_(rows, columns + 240 * half)], float)


def peaks(pixels: Cells, box: Box) -> set[tuple[int, int]]:
    """The three brightest frequencies."""
    order = np.argsort(sampled(pixels, box, 1).sum(axis=2), axis=None)[-3:]
    return {(int(at % SIDE - SIDE // 2), int(at // SIDE - SIDE // 2)) for at in order}


class Pictures(DesktopCase):
    def opened(self, line: str) -> tuple[Window, Cells, Box]:
        window = self.view(line)
        pixels = window.bare()
        return window, pixels, box_of(pixels)

    def test_each_format_beside_its_spectrum(self) -> None:
        Image.fromarray(WAVE.round().astype(np.uint8)).save("wave.png")
        Image.fromarray(WAVE.round().astype(np.uint8)).save("wave.jpg", quality=98)
        np.save("wave.npy", WAVE * 1e-3)
        fits.writeto("wave.fits", WAVE[::-1].astype(np.float32))
        stretched = (WAVE - WAVE.min()) * 255 / np.ptp(WAVE)
        for name, wanted in ("png", WAVE), ("jpg", WAVE), ("npy", stretched), ("fits", stretched):
            with self.subTest(name):
                window, pixels, box = self.opened(f"wave.{name}")
                np.testing.assert_allclose(sampled(pixels, box, 0)[..., 1], wanted, atol=4)
                self.assertEqual(peaks(pixels, box), {(0, 0), (5, 3), (-5, -3)})
                window.quit()

    def test_painting_out_a_peak_flattens_the_wave(self) -> None:
        Image.fromarray(WAVE.round().astype(np.uint8)).save("wave.png")
        window, pixels, box = self.opened("wave.png")
        columns, rows = middles(box, (SIDE, SIDE))
        window.press("d bracketright bracketright")
        window.click(240 + columns[SIDE // 2 + 5], rows[SIDE // 2 + 3])
        window.shows("it flat", lambda now: np.abs(sampled(now, box, 0) - 128).max() < 3)
        window.press("Escape r")
        window.shows_again(pixels)

    def test_a_picture_keeps_its_colours_and_is_reloaded(self) -> None:
        first, second = np.random.default_rng(1).integers(40, 256, (2, SIDE, SIDE, 3), np.uint8)
        Image.fromarray(first).save("noise.png")
        window, pixels, box = self.opened("noise.png")
        np.testing.assert_array_equal(sampled(pixels, box, 0), first)
        Image.fromarray(second).save("noise.png")
        window.shows("the second", lambda now: np.array_equal(sampled(now, box, 0), second))

    def test_a_video_plays_steps_and_loops(self) -> None:
        """Frame n has n + 1 cycles across."""
        frames = np.stack([128 + 100 * np.cos(2 * np.pi * n * X / SIDE) for n in range(1, 6)])
        subprocess.run(
            [os.environ.get("FFMPEG", "ffmpeg"), "-v", "error", "-f", "rawvideo", "-pix_fmt", "gray"]
            + ["-s", f"{SIDE}x{SIDE}", "-i", "-", "-c:v", "ffv1", "waves.mkv"],
            input=frames.round().astype(np.uint8).tobytes(),
            check=True,
            timeout=HANG,
        )
        window = self.view("waves.mkv --steps 3")
        window.titled("paused at frame 3")
        box = box_of(window.bare())
        for n in 4, 5, 1:
            window.titled(f"paused at frame {n - 1}")
            window.shows(f"{n} cycles", lambda now: peaks(now, box) == {(0, 0), (n, 0), (-n, 0)})
            window.press("n")
        window.titled("paused at frame 1")
        self.assertEqual(window.quit()["frame"], 1)
