"""The built-in models and their parameters, against NumPy."""

import numpy as np
from PIL import Image

import reference
from harness import Case, Cells, cells_in, lit, statistics


class Life(Case):
    def test_defaults_and_report(self) -> None:
        report = self.answer("run life --steps 0 --out start.npy")
        start = cells_in("start.npy")
        self.assertEqual(start.shape, (1024, 1024))
        self.assertAlmostEqual(start.mean(), 0.3, delta=0.002)
        self.assertEqual((report["step"], report["stats"]), (0, {"population": start.sum()}))
        self.assertRegex(report["hash"], "^[0-9a-f]{16}$")
        self.assertEqual(report["adapter"], self.answer("info")["adapter"])
        self.assertEqual(self.hash_of("life --steps 0 --seed 1"), report["hash"])
        self.assertNotEqual(self.hash_of("life --steps 0 --seed 0x100000001"), report["hash"])

    def test_statistics_have_the_start_and_every_nth_step(self) -> None:
        cells = reference.soup(37, 101)
        np.save("start.npy", cells)
        populations = {}
        for step in range(24):
            populations[step], last = int(cells.sum()), cells
            cells = reference.step(cells)
        for every, flag in (1, ""), (5, "--every 5"), (24, "--every 24"):
            report = self.answer(
                f"run life --load cells=start.npy --steps 23 {flag} --stats s.csv --out end.npy"
            )
            self.assertEqual(list(statistics("s.csv").items()), list(populations.items())[::every])
            self.assert_cells(cells_in("end.npy"), last)
            self.assertEqual((report["step"], report["stats"]["population"]), (23, last.sum()))
            self.assertGreater(report["steps_per_second"], 0)

    def test_generations_with_dead_edges(self) -> None:
        cells = np.random.default_rng(1).integers(4, size=(9, 33), dtype=np.uint8)
        np.save("start.npy", cells)
        for _ in range(7):
            cells = reference.step(cells, [2], [3, 4, 5], states=4, wrap=False)
        report = self.answer(
            "run life --load cells=start.npy --set rule=345/2/4 --set edges=dead --steps 7"
            " --save cells=end.npy"
        )
        self.assert_cells(cells_in("end.npy"), cells)
        self.assertEqual(report["stats"]["population"], np.count_nonzero(cells))

    def test_reversible_is_the_rule_xor_the_step_before(self) -> None:
        cells = reference.soup(9, 33)
        Image.fromarray(cells * 255).save("start.png")
        earlier = np.zeros_like(cells)
        for _ in range(7):
            earlier, cells = cells, reference.step(cells) ^ earlier
        self.call("run life --load cells=start.png --set reversible=true --steps 7 --out end.npy")
        self.assert_cells(cells_in("end.npy"), cells)

    def test_a_world_of_one_cell(self) -> None:
        self.call(
            "run life --set width=1 --set height=1 --set density=1 --steps 2 --stats s.csv"
            " --out end.png"
        )
        self.assertEqual(statistics("s.csv"), {0: 1, 1: 0, 2: 0})
        self.assertEqual(lit("end.png").tolist(), [[0]])

    def test_every_kernel_and_adapter_gives_one_hash(self) -> None:
        ways = "", "--baseline", "--adapter cpu", "--kernel portable", "--kernel tuned --tile 3,2"
        line = "life --set width=101 --set height=37 --steps 23"
        self.assertEqual(len({self.hash_of(f"{line} {way}") for way in ways}), 1)


class Life3d(Case):
    def test_an_array_is_depth_height_width(self) -> None:
        cells = reference.soup(5, 7, 33)
        np.save("start.npy", cells)
        for _ in range(3):
            cells = reference.step(cells, [6, 7, 8], [5, 6, 7, 12])
        for what in "life3d --load cells=start.npy", "start.npy":
            self.call(f"run {what} --set rule=B6-8/S5-7,12 --steps 3 --out end.npy")
            self.assert_cells(cells_in("end.npy"), cells)


def start_row(width: int, start: int) -> Cells:
    word = np.array([start >> bit & 1 for bit in reversed(range(32))], np.uint8)
    if start < 0:
        return np.resize(word, width)
    return np.pad(word, (width // 64 * 32, width))[:width]


class Elementary(Case):
    def test_defaults(self) -> None:
        self.call("run elementary --steps 70 --out h.npy --out h.png --save cells=last.npy")
        history = reference.history(start_row(512, 114322622), 105, 70, reversible=True)
        self.assert_cells(cells_in("h.npy"), history)
        self.assert_cells(lit("h.png"), history)
        self.assert_cells(cells_in("last.npy"), history[-1])

    def test_the_start_word_at_awkward_widths(self) -> None:
        for width, start in (1, 2**31), (13, 2**32 - 1), (63, 1), (101, 5), (101, -0x12345678):
            with self.subTest(width=width, start=start):
                self.call(
                    f"run elementary --set rule=30 --set reversible=false --set width={width}"
                    f" --set start={start} --steps 20 --out h.npy --stats s.csv"
                )
                history = reference.history(start_row(width, start), 30, 20, reversible=False)
                self.assert_cells(cells_in("h.npy"), history)
                self.assertEqual(list(statistics("s.csv").values()), history.sum(1).tolist())

    def test_statistics_from_the_kernel_of_long_runs(self) -> None:
        self.call("run elementary --adapter cpu --kernel tuned --steps 40 --stats s.csv")
        history = reference.history(start_row(512, 114322622), 105, 40, reversible=True)
        self.assertEqual(list(statistics("s.csv").values()), history.sum(1).tolist())

    def test_a_loaded_row_and_no_steps(self) -> None:
        np.save("row.npy", reference.soup(77))
        self.call("run elementary --load cells=row.npy --steps 0 --out h.npy")
        self.assert_cells(cells_in("h.npy"), reference.soup(1, 77))
