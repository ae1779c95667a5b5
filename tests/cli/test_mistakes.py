"""Wrong calls exit with 2 and bad files with 1, with a message, and write nothing."""

import os

import numpy as np

from harness import GLIDER, Case, write


class Mistakes(Case):
    def check(self, status: int, cases: dict[str, str]) -> None:
        for line, part in cases.items():
            with self.subTest(line):
                self.refused(line, status, part)

    def test_unknown_names_get_the_nearest(self) -> None:
        self.check(2, {
            "rnu life": "`run`",
            "run lief": "`life`",
            "list elementry": "`elementary`",
            "run life --step 5": "--steps",
            "run life --set widht=5": "`width`",
            "run life --save cels=a.npy": "`cells`",
        })

    def test_wrong_arguments(self) -> None:
        self.check(2, {
            "": "Usage",
            "run": "WHAT",
            "run life life": "one argument too many",
            "run life --steps": "needs a value",
            "run life --out --json": "needs a value",
            "run life --json=1": "takes no value",
            "run life --steps -1": "--steps -1",
            "run life --steps 1e16": "limit of 1000000000000000",
            "run life --every 0": "--every 0",
            "run life --seed 18446744073709551616": "--seed",
            "run life --set width": "NAME=VALUE",
            "run life --adapter gpu": "auto, cpu or a number",
            "run life --max-memory lots": "512M",
            "run life --tile 2,8,": "--tile",
            "run life --tile 2,0000000000000008x": "--tile",
            "run life --out a.jpg": ".png",
            "run life --stats a.npy": ".csv",
            "run life --out a.png --out a.png": "twice",
            "bench life --reps 0": "--reps",
        })

    def test_wrong_values(self) -> None:
        write("g.rle", GLIDER)
        np.save("w.npy", np.ones((4, 5), np.uint8))
        self.check(2, {
            "run life --set width=0": "width=0",
            "run life --set width=1e10": "limit of 1073741824",
            "run life --set density=nan": "density=nan",
            "run life --set edges=mirror": "wrap or dead",
            "run life --set reversible=maybe": "true or false",
            "run life --set rule=B9/S23": "B9/S23",
            "run life --set rule=WireWorld": "WireWorld",
            "run life --set rule=345/2/4 --set reversible=true": "two states",
            "run life --load walls=w.npy": "`cells`",
            "run life --load cells=w.npy --set width=6": "width of 5",
            "run elementary --set rule=256": "256",
            "run elementary --set start=4294967296": "start=",
            "run elementary --reverse --steps 1": "from step 0",
            "run elementary --out h.rle": "h.rle",
            "run life3d --slice 64 --out s.png": "no layer 64",
            "run g.rle --set rule=B0/S8": "width and a height",
            "run g.rle --set width=2 --set height=9": "width of 3",
        })

    def test_impossible_work_is_refused_before_it_starts(self) -> None:
        write("wide.rle", "x = 1, y = 1\no999999999bo999999999$o!")
        self.check(1, {
            "run life --set width=1e9 --set height=1e9 --out a.png": "limit of",
            "run life --max-memory 100K": "limit of 100 KiB",
            "run wide.rle": "limit of",
            "run elementary --steps 1e12 --out h.npy": "limit of",
            "run life --steps 1e14 --out missing/a.png": "missing/a.png",
            "run life --steps 1e14 --scale 1000 --out a.png": "limit of",
            "run life3d --steps 1e14 --scale 1000 --out a.png": "limit of",
            "run elementary --steps 1e6 --scale 1000 --out a.png": "limit of",
        })

    def test_bad_files(self) -> None:
        write("end.png", "earlier")
        write("empty.rle", "")
        write("cut.rle", "#C A glider.\nx = 3, y = 3\nbo$2b")
        write("stray.rle", "x = 3, y = 3\nbo$\n2b?$3o!")
        write("rule.rle", "#C\n" + GLIDER.replace("B3", "B9"))
        write("family.rle", GLIDER.replace("B3/S23", "WireWorld"))
        write("state.rle", "x = 1, y = 1, rule = B3/S23\nC!")
        write("tight.rle", GLIDER.replace("S23", "S23:T2,2"))
        np.save("half.npy", np.full((2, 2), 0.5))
        np.save("none.npy", np.zeros((0, 3), np.uint8))
        np.save("volume.npy", np.ones((2, 2, 2), np.uint8))
        os.mkdir("folder.rle")
        self.check(1, {
            "run missing.rle": "missing.rle",
            "run folder.rle": "folder.rle",
            "run empty.rle --out end.png": "empty.rle",
            "run cut.rle --out end.png": "cut.rle: line 3",
            "run stray.rle": "stray.rle: line 3",
            "run rule.rle": "rule.rle: line 2",
            "run family.rle": "WireWorld",
            "run state.rle": "state 3",
            "run tight.rle": "tight.rle",
            "run half.npy": "half.npy",
            "run none.npy": "none.npy",
            "run life --load cells=missing.npy": "missing.npy",
            "run life --load cells=volume.npy": "volume.npy",
        })
