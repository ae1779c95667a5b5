"""Sweeps under a launcher. MPIEXEC names Open MPI's, whose ranks keep to shared memory here."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from harness import HANG, HERE, ORRERY, WALKERS, command, table, write
from sweeps import SIR, SLOW, SweepCase, content, folder, manifest, size_of, started, wait_until
from test_sweep import FIT, FIXTURE

MPIEXEC = os.environ.get("MPIEXEC", "")
# Open MPI's memory patcher and AddressSanitizer crash together.
LOCAL = (
    "--allow-run-as-root --oversubscribe --bind-to none --host localhost "
    "--mca pml ob1 --mca btl self,sm --mca memory ^patcher"
)


def ranks(count: int, line: str, *before: str) -> list[str]:
    return ["-n", str(count), *before, *command(f"sweep {line}")]


def launch(*groups: list[str]) -> list[str]:
    return [MPIEXEC, *LOCAL.split(), *[word for group in groups for word in (":", *group)][1:]]


def noting_its_id(name: str) -> tuple[str, ...]:
    return "sh", "-c", f'echo $$ > {name}; exec "$@"', "sh"


def id_of(rank: int) -> int:
    return int(Path(f"id{rank}").read_text())


def are_at_rest(*ids: int) -> bool:
    def ticks() -> int:
        fields = [Path(f"/proc/{id}/stat").read_text().rpartition(")")[2].split() for id in ids]
        return sum(int(field[11]) + int(field[12]) for field in fields)

    before = ticks()
    time.sleep(0.5)
    return ticks() - before < 0.05 * os.sysconf("SC_CLK_TCK")


class WithoutMpi(SweepCase):
    def test_the_program_does_not_link_it(self) -> None:
        self.assertNotIn(b"libmpi.", content(ORRERY))

    def test_a_launcher_without_the_module_is_refused(self) -> None:
        line = f"sweep {SIR} --steps 1 --out r.csv"
        lacking = os.environ | {"ORRERY_MPI": "./absent.so"}
        for name in "OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS", "PMIX_RANK":
            self.refused(line, 1, "orrery-mpi", "absent.so", env=lacking | {name: "2"})
        self.call(f"{line} --no-mpi", env=lacking | {"OMPI_COMM_WORLD_SIZE": "2"})
        self.call(line, env=lacking | {"OMPI_COMM_WORLD_SIZE": "1", "PMIX_RANK": "0"})
        self.call(line, env=lacking | {"SLURM_NTASKS": "2"})


@unittest.skipUnless(MPIEXEC, "Open MPI was not found")
class Ranks(SweepCase):
    def launched(self, *groups: list[str], status: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(launch(*groups), capture_output=True, text=True, check=False, timeout=HANG)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def report(self, count: int, line: str, status: int = 0) -> dict[str, Any]:
        found: dict[str, Any] = json.loads(self.launched(ranks(count, f"{line} --json"), status=status).stdout)
        return found

    def test_every_rank_works_and_the_files_are_those_of_one_process(self) -> None:
        write("seen.csv", "step,infected\n5,40\n50,3\n")
        # A range's rows fill several parcels.
        line = f"{SIR} --vary infection=0.1:0.4:7 --seeds 13 --steps 600 --every 1 --fit seen.csv"
        self.sweep(f"{line} --out one.csv")
        shares = [rank["runs"] for rank in self.report(3, f"{line} --replicas 11 --out r.csv")["ranks"]]
        self.assertEqual((len(shares), sum(shares)), (3, 91))
        self.assertGreater(min(shares), 0)
        self.assert_same_files("r", "one", *FIT, ".manifest.json")
        before = folder()
        self.assertEqual(self.report(2, f"{line} --out r.csv")["done_before"], 91)
        self.assertEqual(folder(), before)

    def test_the_ranks_of_a_node_take_its_adapters_in_turn(self) -> None:
        """Two copies of lavapipe stand in for two GPUs."""
        if "LAVAPIPE" not in os.environ:
            self.skipTest("lavapipe was not found")
        original = Path(os.environ["LAVAPIPE"])
        driver = json.loads(original.read_text())
        library = original.parent / driver["ICD"]["library_path"]
        driver["ICD"]["library_path"] = os.path.abspath(shutil.copy(library, "twin.so"))
        write("twin.json", json.dumps(driver))
        both = "env", f"VK_DRIVER_FILES={original}:twin.json", f"LD_LIBRARY_PATH={library.parent}"
        done = self.launched(ranks(3, f"{SIR} --seeds 3 --out r.csv --json", *both))
        self.assertEqual([rank["adapter_index"] for rank in json.loads(done.stdout)["ranks"]], [0, 1, 0])
        self.assertEqual(done.stderr.count("no GPU found"), 1)

    def test_failed_runs_and_more_ranks_than_runs(self) -> None:
        line = f"{WALKERS} --vary pace=1,3 --steps 3"
        self.sweep(f"{line} --out one.csv", 1)
        self.assertEqual(self.report(3, f"{line} --out r.csv", 1)["failed"], 1)
        self.assert_same_files("r", "one", ".manifest.json")

    def test_ranks_go_on_from_one_process(self) -> None:
        shutil.copytree(HERE / "sweep-1", ".", dirs_exist_ok=True)
        self.assertEqual(self.report(2, f"{FIXTURE} --out r.csv")["done_before"], 5)
        self.sweep(f"{FIXTURE} --out one.csv")
        self.assert_same_files("r", "one", *FIT)

    def test_another_number_of_ranks_goes_on_after_one_is_killed(self) -> None:
        line = f"{SLOW} --seeds 300 --steps 60 --every 3"
        self.sweep(f"{line} --replicas 1000 --out one.csv")
        out = f"{line} --out r.csv"
        for others, victim, number in (1, 0, signal.SIGKILL), (2, 1, signal.SIGKILL), (1, 1, signal.SIGTERM):
            groups = [ranks(1, out, *noting_its_id(f"id{rank}")) for rank in range(others + 1)]
            size = size_of("r.csv")
            with started(launch(*groups)) as launcher:
                wait_until(launcher, lambda: size_of("r.csv") > size + 5000)  # noqa: B023
                os.kill(id_of(victim), number)
                notes = launcher.communicate(timeout=HANG)[1]
            self.assertNotEqual(launcher.returncode, 0)
            self.assertTrue(content("one.csv").startswith(content("r.csv")))
        self.assertRegex(notes, "rank 1 on .*: it was interrupted")
        saved = len([row for row in table("r.csv") if row["hash"]])
        self.assertEqual(self.report(4, f"{out} --replicas 100")["done_before"], saved)
        self.assert_same_files("r", "one")

    @contextlib.contextmanager
    def held_up(self, line: str) -> Iterator["subprocess.Popen[str]"]:
        """Stops rank 2 of three until the others have come to rest, as they must."""
        groups = [ranks(1, f"{line} --out r.csv --json", *noting_its_id(f"id{n}")) for n in range(3)]
        with started(launch(*groups)) as launcher:
            wait_until(launcher, lambda: size_of("r.csv") > 200)
            os.kill(id_of(2), signal.SIGSTOP)
            try:
                wait_until(launcher, lambda: are_at_rest(id_of(0), id_of(1)))
            finally:
                os.kill(id_of(2), signal.SIGCONT)
            yield launcher

    @unittest.skipUnless(sys.platform == "linux", "it reads /proc")
    def test_work_goes_to_the_ranks_that_are_free(self) -> None:
        with self.held_up(f"{SLOW} --seeds 300 --steps 60") as launcher:
            report = json.loads(launcher.communicate(timeout=HANG)[0])
        self.assertEqual((report["done"], len(table("r.csv"))), (1200, 1200))
        self.assertLess(report["ranks"][2]["runs"], 200)

    @unittest.skipUnless(sys.platform == "linux", "it reads /proc")
    def test_ranks_pause_rather_than_pile_up_rows_and_the_launcher_can_end_them(self) -> None:
        with self.held_up(f"{SIR} --seeds 1e9 --steps 200 --every 1 --replicas 256") as launcher:
            wait_until(launcher, lambda: size_of("r.csv") > 30 << 20)
            launcher.terminate()
            launcher.communicate(timeout=HANG)
        runs = pd.read_csv("r.csv", usecols=["run"], nrows=201 * 4000)["run"]
        np.testing.assert_array_equal(runs, np.arange(4000).repeat(201))
        self.assertGreater(manifest("r")["progress"]["done"], 0)

    def test_ranks_that_cannot_join_in_are_named(self) -> None:
        line = f"{SIR} --vary infection=@values.txt --out r.csv"
        write("values.txt", "0.1\n")
        for name in "other", "empty":
            os.mkdir(name)
        write("other/values.txt", "0.2\n")
        no_driver = "env", "VK_DRIVER_FILES=absent.json", "VK_ICD_FILENAMES=absent.json"
        for first, second, status, message in (
            ((), ("--wdir", "other"), 1, "rank 1 on .*differs from rank 0's in --vary"),
            ((), ("--wdir", "empty"), 1, "rank 1 on .*values.txt"),
            ((), no_driver, 1, "rank 1 on .*adapter"),
            (no_driver, (), 1, "adapter"),
        ):
            notes = self.launched(ranks(1, line, *first), ranks(1, line, *second), status=status).stderr
            self.assertRegex(notes, message)
            self.assertEqual(notes.count("orrery: "), 1, notes)
            self.assertEqual(list(Path().rglob("r.*")), [])

    def test_processes_that_mpi_does_not_join_are_refused(self) -> None:
        alien = os.environ | {"PMI_SIZE": "2", "OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "self"}
        self.refused(f"sweep {SIR} --out r.csv", 1, "finds this one alone", env=alien)
