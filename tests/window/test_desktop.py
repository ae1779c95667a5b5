"""The window as a citizen of the desktop: its size, its rest and its end."""

import re
import signal
from pathlib import Path

import numpy as np
from desktop import CELLS, DesktopCase, Window, bounds, bright, cells_shown, middles

LIFE = "life --set width=64 --set height=64"


def sleeps(window: Window) -> int:
    status = Path(f"/proc/{window.process.pid}/status").read_text()
    return int(re.findall(r"^voluntary_ctxt_switches:\s*(\d+)", status, re.MULTILINE)[0])


def processor_ticks(window: Window) -> int:
    fields = Path(f"/proc/{window.process.pid}/stat").read_text().rpartition(")")[2].split()
    return int(fields[11]) + int(fields[12])


class Desktop(DesktopCase):
    def test_resizing_fits_the_world_again(self) -> None:
        window, _ = self.view_cells()
        window.do("windowmove", 0, 0)
        for width, height in (901, 677), (1, 1), (97, 300):
            window.do("windowsize", width, height)
            window.shows(
                f"{width} x {height}",
                lambda now: now.shape[:2] == (height, width)
                and (
                    width == 1
                    or bounds(bright(now))[2] > 0.85 * width
                    and np.array_equal(cells_shown(now, bounds(bright(now)), CELLS.shape), CELLS)
                ),
            )
        window.quit()

    def test_a_window_past_the_limit_is_refused(self) -> None:
        line = f"view {LIFE} --size 8192x4100 --baseline"
        self.refused(line, 1, "8192 x 4100", "--size", env=self.environment)

    def test_a_dense_screen_gets_more_pixels_and_larger_text(self) -> None:
        cards = []
        for scale in 1, 2:
            line = f"{LIFE} --set density=0 --steps 0 --size 400x300"
            window = self.view(line, SDL_VIDEO_X11_SCALING_FACTOR=str(scale))
            window.paused_at(0)
            pixels = window.shows("text", lambda now: bright(now).any())
            self.assertEqual(pixels.shape[:2], (300 * scale, 400 * scale))
            cards.append(bounds(bright(pixels[: 200 * scale])))
            window.quit()
        np.testing.assert_allclose(cards[1], 2 * np.array(cards[0]), rtol=0.1)

    def test_drawing_on_a_dense_screen(self) -> None:
        window, box = self.view_cells(SDL_VIDEO_X11_SCALING_FACTOR="1.5")
        xs, ys = middles(box, CELLS.shape)
        window.press("e")
        window.click(xs[15], ys[11])
        wanted = CELLS.copy()
        wanted[11, 15] = 0
        np.save("wanted.npy", wanted)
        window.paused_at(0, self.hash_of("wanted.npy --steps 0"))

    def test_it_runs_on_while_hidden_and_comes_back(self) -> None:
        window = self.view(f"{LIFE} --steps 120")
        window.do("windowunmap")
        window.paused_at(120, self.hash_of(f"{LIFE} --steps 120"))
        window.do("windowmap")
        window.shows("the cells", lambda now: bright(now).sum() > 3000)

    def test_it_sleeps_while_paused(self) -> None:
        """Drawing, or spinning, would use the processor between every few sleeps."""
        window, _ = self.view_cells()
        ticks, naps = processor_ticks(window), sleeps(window)
        window.until("ten sleeps", lambda: sleeps(window) >= naps + 10)
        self.assertLessEqual(processor_ticks(window) - ticks, 2)

    def test_an_interruption_reports_the_step(self) -> None:
        window = self.view(f"{LIFE} --steps 7 --baseline")
        reached = window.paused_at(7)
        window.process.send_signal(signal.SIGINT)
        self.assertEqual(window.ended(130)["hash"], reached)
