"""The core of orrery sweep: its rows, its manifest, and going on from an unfinished one."""

import hashlib
import shutil
from pathlib import Path

from harness import HERE, table, write
from sweeps import SIR, SweepCase, content, folder, manifest

# The folder sweep-1 has this sweep with five runs saved, and the sixth torn in its second row.
FIXTURE = f"{SIR} --vary infection=0.1:0.4:4 --seeds 3 --steps 20 --every 10 --fit seen.csv"
FIT = ".fit.csv", ".fit-runs.csv"


class Sweep(SweepCase):
    def test_rows_are_those_of_lone_runs_and_a_finished_sweep_stays_as_it_is(self) -> None:
        line = f"{SIR} --vary infection=0.1:0.3:3 --vary recovery=0.05,0.5 --seeds 2 --steps 9"
        report = self.sweep(f"{line} --out r.csv")
        self.assertEqual((report["runs"], report["done"], report["finished"]), (12, 12, True))
        self.assertEqual(
            content("r.csv").splitlines()[0],
            b"run,seed,infection,recovery,step,susceptible,infected,recovered,hash",
        )
        rows = table("r.csv")
        self.assertEqual([row["run"] for row in rows], [str(run) for run in range(12)])
        self.assertEqual(
            [(row["infection"], row["recovery"], row["seed"]) for row in rows],
            [(i, r, s) for i in ("0.1", "0.2", "0.3") for r in ("0.05", "0.5") for s in "12"],
        )
        alone = self.answer(f"run {SIR} --set infection=0.2 --set recovery=0.5 --seed 2 --steps 9")
        wanted = {"step": 9, "hash": alone["hash"], **alone["stats"]}
        self.assertEqual({k: rows[7][k] for k in wanted}, {k: str(v) for k, v in wanted.items()})

        kept = manifest("r")
        self.assertEqual((kept["orrery_sweep"], kept["model"]), (1, "sir"))
        self.assertEqual(f"orrery {kept['version']}\n", self.call("--version").stdout)
        self.assertEqual([adapter["name"] for adapter in kept["adapters"]], [alone["adapter"]])
        self.assertEqual(kept["sweep"]["set"], {"width": "19", "height": "13", "initial": "0.1"})
        self.assertEqual(kept["sweep"]["vary"][0], {"name": "infection", "values": "0.1:0.3:3"})
        digest = hashlib.sha256(content("r.csv")).hexdigest()
        self.assertEqual(kept["progress"]["results"]["sha256"], digest)

        before = folder()
        self.assertEqual(self.sweep(f"{line} --out r.csv")["done_before"], 12)
        self.assertEqual(folder(), before)
        self.refused(f"sweep {line} --seeds 3 --out r.csv", 1, "a different sweep", "--seeds")
        write("notes.csv", "a,b\n1,2\n")
        self.refused(f"sweep {line} --out notes.csv", 1, "notes.csv exists")

    def test_an_unfinished_sweep_of_version_1_goes_on(self) -> None:
        shutil.copytree(HERE / "sweep-1", ".", dirs_exist_ok=True)
        self.assertNotEqual(Path("r.csv").read_text()[-1], "\n")
        self.assertEqual(self.sweep(f"{FIXTURE} --out r.csv")["done_before"], 5)
        self.sweep(f"{FIXTURE} --out whole.csv")
        self.assert_same_files("r", "whole", *FIT)
