"""Pattern files: published ones against Golly's answers, and where a pattern's world comes from."""

import csv
import itertools
import unittest

import numpy as np

from harness import GLIDER, PUBLISHED, R_PENTOMINO, Case, cells_in, lit, statistics, write

GLIDER_CELLS = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], np.uint8)


class Published(Case):
    @unittest.skipUnless(PUBLISHED.is_dir(), "the published patterns are not beside this checkout")
    def test_populations_and_sizes_are_gollys(self) -> None:
        with open(PUBLISHED / "expected.tsv", newline="") as table:
            rows = list(csv.DictReader(table, delimiter="\t"))
        names = {path.name for path in PUBLISHED.iterdir()} - {"expected.tsv"}
        self.assertEqual({row["file"] for row in rows}, names)
        for name, group in itertools.groupby(rows, lambda row: row["file"]):
            with self.subTest(name):
                *_, last = wanted = list(group)
                self.call(
                    f"run '{PUBLISHED / name}' --steps {last['generation']} --every 100"
                    " --stats s.csv --out end.npy"
                )
                populations = statistics("s.csv")
                for row in wanted:
                    self.assertEqual(populations[int(row["generation"])], int(row["population"]))
                cells = cells_in("end.npy")
                self.assertEqual(cells.shape, (int(last["height"]), int(last["width"])))
                self.assertEqual(np.count_nonzero(cells), int(last["population"]))


class Worlds(Case):
    def test_the_r_pentomino_settles_at_1103(self) -> None:
        write("r.rle", R_PENTOMINO)
        for side in 0, 512, 1024:
            world = f"--set width={side} --set height={side}" if side else ""
            self.call(f"run r.rle {world} --steps 1103 --stats s.csv")
            self.assertEqual(list(statistics("s.csv").values())[-2:], [118, 116])

    def test_content_decides_the_format(self) -> None:
        write("glider.png", GLIDER)
        write("glider.rle", "!Name: Glider\n.O\n..O\nOOO\n")
        write("glider", "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n")
        names = "glider.png", "glider.rle", "glider"
        self.assertEqual(len({self.hash_of(f"{name} --steps 0") for name in names}), 1)

    def test_a_size_centres_the_pattern_and_overrules_the_files_grid(self) -> None:
        write("g.rle", GLIDER.replace("S23", "S23:T8,5"))
        self.call("run g.rle --steps 0 --out own.npy")
        self.assert_cells(cells_in("own.npy"), np.pad(GLIDER_CELLS, ((1, 1), (3, 2))))
        self.call("run g.rle --set width=11 --set height=7 --steps 0 --out given.npy")
        self.assert_cells(cells_in("given.npy"), np.pad(GLIDER_CELLS, ((2, 2), (4, 4))))

    def test_a_given_rule_keeps_the_files_grid(self) -> None:
        write("one.rle", "x = 1, y = 1, rule = B3/S23:T4,4\no!")
        self.call("run one.rle --set rule=B0/S --steps 2 --stats s.csv")
        self.assertEqual(statistics("s.csv"), {0: 1, 1: 7, 2: 1})

    def test_the_grid_of_a_refused_rule_is_never_dropped(self) -> None:
        for name, rule in ("torus", "LifeHistory:T4,4"), ("klein", "B3/S23:K4*,4"):
            write(f"{name}.rle", f"x = 1, y = 1, rule = {rule}\no!")
        self.refused("run klein.rle --set rule=Life", 1, "klein.rle: line 1", "Klein")
        for start, shape in {
            "torus.rle --set rule=Life": (4, 4),
            "klein.rle --set rule=Life:T5,6": (6, 5),
            "klein.rle --set rule=Life --set width=5 --set height=6": (6, 5),
            "torus.rle --set rule=Life:T0,0": (1, 1),
        }.items():
            self.call(f"run {start} --steps 0 --out start.npy")
            self.assertEqual(cells_in("start.npy").shape, shape, start)

    def test_a_pattern_that_dies_out_has_every_output(self) -> None:
        for grid, shape in ("", (0, 0)), (":T5,0", (0, 5)), (":T0,5", (5, 0)):
            with self.subTest(grid):
                write("one.rle", f"x = 1, y = 1, rule = B3/S23{grid}\no!")
                outputs = " ".join(f"--out end.{kind}" for kind in "npy png gif rle npz".split())
                dead = self.hash_of(f"one.rle --steps 2 {outputs}")
                self.assertEqual(cells_in("end.npy").shape, shape)
                self.assertFalse(lit("end.png").any())
                self.assertEqual(self.hash_of("end.rle"), dead)
                self.assertEqual(self.hash_of("end.npz"), dead)
