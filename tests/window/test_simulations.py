"""Running, looking at and drawing on simulations."""

import numpy as np
from desktop import CELLS, DesktopCase, bounds, bright, cells_shown, middles
from harness import Cells, cells_in, colours

LIFE = "life --set width=96 --set height=64 --seed 3"
ANTS = "ants --set agents=50 --set width=64 --set height=48"


def next_generation(cells: Cells) -> Cells:
    block = sum(np.roll(cells, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1))
    return np.asarray((block == 3) | ((block == 4) & (cells == 1)), np.uint8)


class Running(DesktopCase):
    def test_a_step_shows_the_next_generation(self) -> None:
        window, box = self.view_cells()
        window.press("n")
        window.paused_at(1)
        wanted = next_generation(CELLS)
        window.shows("it", lambda now: np.array_equal(cells_shown(now, box, CELLS.shape), wanted))
        self.assertEqual(window.quit()["stats"], {"population": wanted.sum()})

    def test_hashes_are_those_of_run(self) -> None:
        window = self.view(f"{LIFE} --steps 25")
        window.paused_at(25, self.hash_of(f"{LIFE} --steps 25"))
        window.press("n period n")
        window.paused_at(28, self.hash_of(f"{LIFE} --steps 28"))
        window.press("space")
        window.titled("^life - Orrery")
        window.press("space")
        step, reached = window.titled(r"paused at step (\d+), hash (\w+)").groups()
        self.assertEqual(reached, self.hash_of(f"{LIFE} --steps {step}"))
        window.press("r")
        window.paused_at(0, self.hash_of(f"{LIFE} --steps 0"))

    def test_quitting_a_running_model_reports_its_state(self) -> None:
        window = self.view(f"{ANTS} --speed max")
        window.until("steps", lambda: "-000000" not in window.saved("c"))
        end = window.quit()
        ran = self.answer(f"run {ANTS} --steps {end['step']}")
        self.assertEqual((end["hash"], end["stats"]), (ran["hash"], ran["stats"]))

    def test_speed_keys(self) -> None:
        """At the speed that it starts with, either run would take longer than a test may."""
        for keys in "m", "greater " * 14:
            window = self.view(f"{LIFE} --speed 0.25 --steps 500")
            window.press(keys)
            window.paused_at(500)
            window.quit()

    def test_reversing_returns_to_the_start(self) -> None:
        window = self.view("elementary --steps 40")
        window.paused_at(40)
        window.press("b n")
        window.paused_at(39, self.hash_of("elementary --steps 39"))
        window.press("space")
        window.paused_at(0, self.hash_of("elementary --steps 0"))


class Looking(DesktopCase):
    def test_pan_zoom_and_fit(self) -> None:
        window, (_, _, width, _) = self.view_cells()
        fitted = window.pixels()

        window.press("minus minus minus")
        shrunk = window.shows("it shrunk", lambda now: abs(bounds(bright(now))[2] - width / 1.25**3) < 2)
        x, y, *size = bounds(bright(shrunk))
        window.drag((200, 200), (230, 180))
        window.shows("it dragged", lambda now: bounds(bright(now)) == (x + 30, y - 20, *size))
        window.press("Right Up")
        window.shows("it panned", lambda now: bounds(bright(now)) == (x - 18, y + 28, *size))

        # The corner under the pointer stays where it is.
        window.click(x - 18, y + 28, button=4)
        grown = (x - 18, y + 28, size[0] * 1.25, size[1] * 1.25)
        window.shows("it grown", lambda now: np.allclose(bounds(bright(now)), grown, atol=2))
        window.press("plus f")
        window.shows_again(fitted)

    def test_help_and_figures_come_and_go(self) -> None:
        window, _ = self.view_cells()
        bare = window.pixels()
        for key in "h", "question", "F1":
            window.press(key)
            helping = window.changes_from(bare)
            left, top, width, height = bounds((helping != bare).any(axis=2))
            self.assertLess(abs(2 * left + width - 480) + abs(2 * top + height - 360), 6)
            self.assertGreater(min(left, top), 0)
            window.press("Escape")
            window.shows_again(bare)

    def test_the_figures_follow_the_run(self) -> None:
        """An empty world never changes, so only the figures can."""
        window = self.view(f"{LIFE} --set density=0 --steps 0")
        window.paused_at(0)
        before = window.shows("text", lambda now: bright(now).sum() > 300)
        window.press("n")
        window.paused_at(1)
        left, top, width, height = bounds((window.changes_from(before) != before).any(axis=2))
        self.assertLess(max(left + width, top + height), 280)

    def test_a_solid_orbits_and_has_slices(self) -> None:
        volume = np.stack([np.roll(CELLS, z, axis=1) for z in range(4)])
        volume[:, ::11, ::15] = 1
        np.save("volume.npy", volume)
        window = self.view("life3d --load cells=volume.npy --steps 0")
        window.paused_at(0)
        solid = window.bare()
        window.drag((200, 200), (260, 220))
        window.changes_from(solid)
        window.press("f")
        window.shows_again(solid)
        for key, z in ("v", 2), ("Prior", 3), ("Prior", 0), ("Next", 3):
            window.press(key)
            window.shows(
                f"slice {z}",
                lambda now: np.array_equal(cells_shown(now, bounds(bright(now)), CELLS.shape), volume[z]),
            )

    def test_a_history_stands_in_3d(self) -> None:
        window, _ = self.view_cells()
        flat = window.pixels()
        window.press("v")
        low = window.changes_from(flat)
        window.press("n n n n")
        window.paused_at(4)
        higher = window.changes_from(low)
        window.drag((200, 200), (260, 200))
        window.changes_from(higher)
        self.assertEqual(window.quit()["hash"], self.hash_of("cells.npy --steps 4"))

    def test_time_may_run_to_the_right(self) -> None:
        one_cell = "--set rule=204 --set reversible=false --set start=1 --set width=64"
        window = self.view(f"elementary {one_cell} --steps 40")
        window.paused_at(40)
        *_, width, height = bounds(bright(window.bare()))
        self.assertGreater(height, 20 * width)
        window.press("t")
        window.shows("a level line", lambda now: bounds(bright(now))[2] > 20 * bounds(bright(now))[3])


class Drawing(DesktopCase):
    def test_drawing_and_erasing_cells(self) -> None:
        window, box = self.view_cells()
        xs, ys = middles(box, CELLS.shape)
        window.press("d")
        window.drag((xs[2], ys[3]), (xs[12], ys[3]))
        window.press("e")
        window.drag((xs[7], ys[1]), (xs[7], ys[9]))
        # 64 points wide: enough for the cells beside it, and not for those at its corners.
        window.press("d bracketright bracketright bracketright")
        window.click(xs[12], ys[8])
        window.press("Escape")
        window.click(xs[1], ys[1])

        wanted = CELLS.copy()
        wanted[3, 2:13] = 1
        wanted[1:10, 7] = 0
        wanted[8, 11:14] = wanted[7:10, 12] = 1
        window.shows("it", lambda now: np.array_equal(cells_shown(now, box, CELLS.shape), wanted))
        np.save("wanted.npy", wanted)
        window.paused_at(0, self.hash_of("wanted.npy --steps 0"))
        window.press("n n")
        window.paused_at(2, self.hash_of("wanted.npy --steps 2"))

    def test_drawing_on_a_slice(self) -> None:
        size = "--set width=9 --set height=9 --set depth=4"
        window = self.view(f"life3d {size} --set density=0 --steps 0")
        window.press("d")
        window.click(100, 100)  # on the solid, which takes no paint
        window.press("v Prior")
        window.click(240, 180)
        self.call(f"run {window.saved('c')} --steps 0 --out cells.npy")
        self.assertEqual(np.argwhere(cells_in("cells.npy")).tolist(), [[3, 4, 4]])

    def test_drawing_on_a_field_of_a_running_model(self) -> None:
        window = self.view(ANTS)
        window.press("Tab Tab 3")
        window.click(240, 180)
        self.call(f"run {window.saved('c')} --steps 0 --save walls=walls.npy")
        self.call(f"run {ANTS} --steps 0 --save walls=before.npy")
        walls = cells_in("walls.npy")
        changed = walls != cells_in("before.npy")
        self.assertEqual(set(walls[changed]), {3})
        self.assertLess(np.abs(np.argwhere(changed) - (24, 32)).max(), 2)


class Saving(DesktopCase):
    def test_a_picture_is_what_the_screen_shows(self) -> None:
        window = self.view(f"{ANTS} --steps 30")
        window.paused_at(30)
        scene = window.bare()
        self.assertFalse(np.array_equal(scene[..., 0], scene[..., 2]))
        window.press("i")
        self.assertEqual(window.saved("s"), "ants-000030.png")
        self.assertEqual(window.saved("ctrl+s"), "ants-000030-2.png")
        self.assert_cells(colours("ants-000030.png"), scene)

    def test_a_checkpoint_goes_on_in_run_and_in_view(self) -> None:
        window = self.view(f"{LIFE} --steps 10")
        window.paused_at(10)
        self.assertEqual(window.saved("c"), "life-000010.npz")
        window.quit()
        wanted = self.hash_of(f"{LIFE} --steps 15")
        self.assertEqual(self.hash_of("life-000010.npz --steps 5"), wanted)
        self.view("life-000010.npz --steps 5").paused_at(15, wanted)
