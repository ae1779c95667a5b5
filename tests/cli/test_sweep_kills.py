"""Sweeps that end early: by a kill, Ctrl-C or a full disk. SMALL_DISK names small_disk.c, built."""

import json
import os
import pty
import random
import shutil
import signal
import sys
import time
import unittest
from pathlib import Path

from harness import HANG, HERE, command, table, write
from sweeps import SIR, SLOW, SweepCase, content, kill_at, manifest, size_of, started, wait_until
from test_sweep import FIT, FIXTURE

ROUNDS = int(os.environ.get("ORRERY_TEST_ROUNDS", "1"))
ENDLESS = f"sweep {SLOW} --seeds 1e9 --steps 10 --out r.csv"


class Kills(SweepCase):
    def test_kills_at_random_moments_change_no_byte(self) -> None:
        write("seen.csv", "step,infected\n5,40\n50,3\n")
        line = f"{SLOW} --seeds 50 --steps 60 --every 3 --fit seen.csv"
        self.sweep(f"{line} --out whole.csv")
        whole = content("whole.csv")
        for seed in range(ROUNDS):
            dice = random.Random(seed)
            out = f"{line} --out r{seed}.csv"
            # While it starts, and then among the rows.
            for _ in range(6):
                with started(command(f"sweep {out}")):
                    time.sleep(dice.uniform(0, 0.3))
            kills = 0
            for size in sorted(dice.sample(range(len(whole)), 5)) + [len(whole)]:
                kills += kill_at(out, f"r{seed}.csv", size)
                self.assertTrue(whole.startswith(content(f"r{seed}.csv")))
            self.assertGreater(kills, 0)
            self.sweep(out)
            self.assert_same_files(f"r{seed}", "whole", *FIT)

    def test_each_state_that_a_kill_or_a_power_cut_could_leave(self) -> None:
        shutil.copy(HERE / "sweep-1/seen.csv", ".")
        self.sweep(f"{FIXTURE} --out whole.csv")
        dice = random.Random(1)
        for case in range(8 * ROUNDS):
            shutil.copytree(HERE / "sweep-1", ".", dirs_exist_ok=True)
            marks = manifest("r")["progress"]
            for ending, key in (".csv", "results"), (".fit-runs.csv", "fit_runs"):
                whole, mark = content("whole" + ending), marks[key]["bytes"]
                size = (mark, len(whole))[case] if case < 2 else dice.randint(mark, len(whole))
                zeros = dice.randint(0, len(whole) - size) if case % 3 == 2 else 0
                Path("r" + ending).write_bytes(whole[:size] + bytes(zeros))
            self.assertEqual(self.sweep(f"{FIXTURE} --out r.csv")["done_before"], 5)
            self.assert_same_files("r", "whole", *FIT)

    def test_a_changed_row_past_the_last_save_is_refused(self) -> None:
        shutil.copytree(HERE / "sweep-1", ".", dirs_exist_ok=True)
        Path("r.csv").write_bytes(content("r.csv").replace(b"\n5,3,0.2,0,", b"\n5,3,0.2,1,"))
        self.refused(f"sweep {FIXTURE} --out r.csv", 1, "r.csv: line 17")

    def test_files_that_lost_their_end_are_made_whole(self) -> None:
        shutil.copy(HERE / "sweep-1/seen.csv", ".")
        for out in "whole", "r":
            self.sweep(f"{FIXTURE} --out {out}.csv")
        for name, size in ("r.csv", 7), ("r.csv", size_of("r.csv") - 1), ("r.fit-runs.csv", 0), ("r.fit.csv", 0):
            if size > 0:
                os.truncate(name, size)
            else:
                os.remove(name)
            self.sweep(f"{FIXTURE} --out r.csv")
            self.assert_same_files("r", "whole", *FIT)

    def test_saved_runs_are_not_run_again(self) -> None:
        with started(command(ENDLESS)) as first:
            wait_until(first, lambda: size_of("r.csv") > 0 and manifest("r")["progress"]["done"] > 0)
            self.assertIn("locked by another sweep", self.call(ENDLESS, 1).stderr)
        saved, rows = manifest("r")["progress"]["done"], content("r.csv")
        with started(command(f"{ENDLESS} --json")) as second:
            wait_until(second, lambda: size_of("r.csv") > len(rows))
            second.terminate()
            report = json.loads(second.communicate(timeout=HANG)[0])
        self.assertEqual((second.returncode, report["done_before"]), (128 + signal.SIGTERM, saved))
        self.assertTrue(content("r.csv").startswith(rows))
        self.assertEqual([int(row["run"]) for row in table("r.csv")], list(range(report["done"])))

    def test_a_terminal_sees_the_time_left_and_ctrl_c_saves_every_row(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with started(command(f"{ENDLESS} --json"), stderr=terminal) as sweep:
            os.close(terminal)
            shown = b""
            while b"left" not in shown:
                shown += os.read(screen, 4096)
            sweep.send_signal(signal.SIGINT)
            report = json.loads(sweep.communicate(timeout=HANG)[0])
        self.assertRegex(shown, rb"sweeping \[#\.+\] +0%, [\d.]+ h left")
        self.assertEqual((sweep.returncode, report["interrupted"], report["finished"]), (130, True, False))
        progress = manifest("r")["progress"]
        self.assertEqual((progress["done"], progress["results"]["bytes"]), (len(table("r.csv")), size_of("r.csv")))


@unittest.skipUnless(sys.platform == "linux", "it reads /proc")
class Resources(SweepCase):
    def cut_off_everywhere(self, status: int, **more: str) -> list[str]:
        """Ends a sweep within and between the writes of each of its files, and goes on."""
        shutil.copy(HERE / "sweep-1/seen.csv", ".")
        self.sweep(f"{FIXTURE} --out whole.csv")
        sizes = [size_of("whole" + end) for end in (".manifest.json", ".csv", ".fit-runs.csv", ".fit.csv")]
        dice = random.Random(status)
        rooms = [0, sum(sizes) + 9, *(sum(sizes[:n]) + sizes[n] // 2 for n in range(4))]
        rooms += [dice.randrange(sum(sizes)) for _ in range(4 * ROUNDS)]
        disk = os.environ | {"LD_PRELOAD": os.environ["SMALL_DISK"]} | more
        notes = []
        for case, room in enumerate(rooms):
            line = f"sweep {FIXTURE} --out r{case}.csv"
            notes.append(self.call(line, status, env=disk | {"DISK_ROOM": str(room)}).stderr)
            self.call(line)
            self.assert_same_files(f"r{case}", "whole", *FIT, ".manifest.json")
        self.assertEqual(len(os.listdir()), 5 + 4 * len(rooms), "litter is left")
        return notes

    def test_a_kill_within_a_write_changes_no_byte(self) -> None:
        self.cut_off_everywhere(-signal.SIGKILL, DISK_KILLS="1")

    def test_a_full_disk_loses_nothing(self) -> None:
        notes = "".join(self.cut_off_everywhere(1))
        for ending in ".manifest.json", ".csv", ".fit-runs.csv", ".fit.csv":
            self.assertRegex(notes, rf"cannot write r\d+{ending}: No space left")

    def test_memory_does_not_grow_with_the_rows(self) -> None:
        line = f"sweep {SIR} --seeds 1e9 --steps 20 --every 1 --out r.csv"
        peaks = []
        with started(command(line)) as sweep:
            for size in 2 << 20, 12 << 20:
                wait_until(sweep, lambda: size_of("r.csv") > size)  # noqa: B023
                status = Path(f"/proc/{sweep.pid}/status").read_text()
                peaks.append(int(status.split("VmHWM:")[1].split()[0]) << 10)
        self.assertLess(peaks[1] - peaks[0], 4 << 20)
