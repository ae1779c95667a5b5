"""Pictures and videos, decoded by Pillow and ffmpeg."""

import os
import subprocess

import numpy as np
from PIL import Image

import reference
from harness import (
    GLIDER,
    Case,
    Cells,
    cells_in,
    enlarged,
    frames,
    lit,
    luminance,
    statistics,
    write,
)


def life(cells: Cells, steps: int) -> list[Cells]:
    states = [cells]
    for _ in range(steps):
        states.append(reference.step(states[-1]))
    return states


class Stills(Case):
    def test_a_pixel_a_cell_reads_back_as_the_same_world(self) -> None:
        world = self.hash_of("life --set width=101 --set height=37 --out w.png --out w.npy")
        self.assert_cells(lit("w.png"), cells_in("w.npy"))
        self.assertEqual(self.hash_of("w.png --steps 0 --scale 3 --save cells=large.PNG"), world)
        self.assert_cells(lit("large.PNG"), enlarged(cells_in("w.npy"), 3))

    def test_the_plane_is_cropped_to_its_live_cells(self) -> None:
        write("g.rle", GLIDER)
        self.call("run g.rle --steps 400 --out g.png")
        self.assertEqual(lit("g.png").tolist(), [[0, 1, 0], [0, 0, 1], [1, 1, 1]])

    def test_a_large_world_is_scaled_down_by_density(self) -> None:
        cells = np.zeros((400, 400), np.uint8)
        cells[:200, :200] = 1
        cells[200::2, :200] = 1
        cells[399, 399] = 1
        np.save("w.npy", cells)
        self.call("run w.npy --steps 0 --reduce 100 --out w.png")
        with Image.open("w.png") as picture:
            shades = luminance(picture)
        self.assertEqual(shades.shape, (100, 100))
        brightest_first = [shades[0, 0], shades[99, 0], shades[99, 99], shades[0, 99]]
        self.assertEqual(brightest_first, sorted(set(shades.flat), reverse=True))

    def test_a_saved_field_loses_nothing_in_silence(self) -> None:
        world = self.hash_of("life --set width=70000 --set height=2 --steps 0 --save cells=w.png")
        self.assertEqual(self.hash_of("life --load cells=w.png --steps 0"), world)
        done = self.call("run life --set rule=/2/3:T8,8 --steps 0 --save cells=w.png")
        self.assertIn("w.png will not load as these cells", done.stderr)

    def test_three_dimensions_as_slices_and_as_a_volume(self) -> None:
        cells = reference.soup(3, 5, 33)
        np.save("w.npy", cells)
        self.call("run w.npy --steps 0 --slice 2 --out one.png")
        self.assert_cells(lit("one.png"), cells[2])
        self.call("run w.npy --steps 0 --slices --out all.png")
        sheet = np.zeros((11, 67), np.uint8)
        sheet[:5, :33], sheet[:5, 34:], sheet[6:, :33] = cells
        self.assert_cells(lit("all.png"), sheet)
        self.call("run w.npy --steps 0 --reduce 200 --out volume.png")
        with Image.open("volume.png") as volume:
            self.assertEqual(volume.size, (200, 200))
            self.assertGreater(len(np.unique(luminance(volume))), 30)


class Videos(Case):
    def assert_film(self, got: list[Cells], wanted: list[Cells]) -> None:
        self.assertEqual(len(got), len(wanted))
        for frame, cells in zip(got, wanted):
            self.assert_cells(frame, enlarged(cells, len(frame) // len(cells)))

    def test_a_frame_at_the_start_and_every_nth_step(self) -> None:
        states = life(reference.soup(37, 101), 11)
        np.save("w.npy", states[0])
        self.call("run w.npy --steps 11 --every 3 --out w.gif --out end.npy --stats s.csv")
        self.assert_film(frames("w.gif"), states[::3])
        self.assertEqual(statistics("s.csv"), {i: states[i].sum() for i in range(0, 12, 3)})
        self.assert_cells(cells_in("end.npy"), states[11])

    def test_a_still_life_keeps_all_its_frames(self) -> None:
        write("block.rle", "x = 2, y = 2\n2o$2o!")
        self.call("run block.rle --steps 4 --out block.gif")
        self.assert_film(frames("block.gif"), [np.ones((2, 2), np.uint8)] * 5)

    def test_the_plane_keeps_one_frame_for_the_whole_run(self) -> None:
        write("g.rle", "x = 3, y = 3\n3o$o$bo!")
        start = np.zeros((40, 40), np.uint8)
        start[30:33, 30:33] = [[1, 1, 1], [1, 0, 0], [0, 1, 0]]
        states = life(start, 42)[::2]
        ys, xs = np.nonzero(np.any(states, axis=0))
        framed = [cells[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1] for cells in states]
        self.call("run g.rle --steps 42 --every 2 --out g.gif")
        self.assert_film(frames("g.gif"), framed)

    def test_a_history_grows_within_its_frame(self) -> None:
        self.call("run elementary --set width=64 --steps 6 --every 2 --out h.gif --out h.npy")
        history = cells_in("h.npy")
        so_far = [np.pad(history[:rows], ((0, 7 - rows), (0, 0))) for rows in (1, 3, 5, 7)]
        self.assert_film(frames("h.gif"), so_far)

    def test_slices_of_a_row_are_the_row_alone(self) -> None:
        self.call("run elementary --set width=64 --steps 3 --slices --out row.gif --out h.npy")
        self.assert_film(frames("row.gif"), list(cells_in("h.npy")[:, None]))

    def test_mp4(self) -> None:
        states = life(reference.soup(37, 101), 6)
        np.save("w.npy", states[0])
        self.call("run w.npy --steps 6 --every 2 --scale 4 --out w.mp4")
        line = [os.environ.get("FFMPEG", "ffmpeg"), *"-i w.mp4 -f rawvideo -pix_fmt gray -".split()]
        raw = subprocess.run(line, capture_output=True, check=True).stdout
        decoded = np.frombuffer(raw, np.uint8).reshape(-1, 4 * 37, 4 * 101)
        self.assert_film(list((decoded[:, 2::4, 2::4] >= 128).astype(np.uint8)), states[::2])
