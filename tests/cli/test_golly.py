"""RLE that we write: bgolly must continue it as we do, and so must we."""

import re
import shutil
import subprocess
import unittest

from harness import R_PENTOMINO, Case, statistics, write

BGOLLY = shutil.which("bgolly")
SOUP = "life --set width={} --set height={} --set rule={}"


def golly_populations(name: str, algorithm: str, steps: int) -> list[int]:
    line = [str(BGOLLY), "-a", algorithm, "-m", str(steps), "-i", "1", name]
    printed = subprocess.run(line, capture_output=True, text=True, check=True).stdout
    return [int(count.replace(",", "")) for count in re.findall(r"(?m)^[\d,]+: ([\d,]+)$", printed)]


@unittest.skipUnless(BGOLLY, "bgolly was not found; Debian has it in the package golly")
class Continued(Case):
    def check(self, what: str, algorithm: str = "QuickLife") -> None:
        self.call(f"run {what} --steps 31 --out half.rle")
        unbroken = self.hash_of(f"{what} --steps 131 --stats s.csv")
        ours = list(statistics("s.csv").values())[31:]
        self.assertGreater(len(set(ours)), 5)
        self.assertEqual(golly_populations("half.rle", algorithm, 100), ours)
        self.assertEqual(self.hash_of("half.rle --steps 100"), unbroken)

    def test_the_plane(self) -> None:
        write("r.rle", R_PENTOMINO)
        self.check("r.rle")

    def test_a_torus(self) -> None:
        self.check(SOUP.format(101, 37, "B3/S23"))

    def test_dead_edges(self) -> None:
        self.check(SOUP.format(64, 37, "B3/S23") + " --set edges=dead")

    def test_tubes(self) -> None:
        for grid in "T0,31", "P27,0":
            with self.subTest(grid):
                write("r.rle", R_PENTOMINO.replace("S23", f"S23:{grid}"))
                self.check("r.rle")

    def test_generations(self) -> None:
        self.check(SOUP.format(64, 32, "345/2/30"), "Generations")

    def test_an_isotropic_rule(self) -> None:
        self.check(SOUP.format(64, 64, "B37/S2-i34q"))

    def test_a_files_pattern_lies_in_its_grid_where_golly_puts_it(self) -> None:
        for position, grid in ("", "P21,16"), ("#CXRLE Pos=-9,2\n", "P20,17"):
            with self.subTest(grid):
                write("r.rle", position + R_PENTOMINO.replace("S23", f"S23:{grid}"))
                self.call("run r.rle --steps 60 --stats s.csv")
                ours = list(statistics("s.csv").values())
                self.assertEqual(golly_populations("r.rle", "QuickLife", 60), ours)
