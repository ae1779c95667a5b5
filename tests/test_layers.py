"""The check of the layers passes a small sound tree, and names each kind of fault put into it."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).resolve().parent.parent / ".ci/layers.py"
FOLDERS = ["include/orrery", "src/base", "src/gpu", "src/core", "src/automata", "src/model",
           "src/imaging", "src/paint", "src/sim", "apps/cli", "apps/studio"]
SOUND = {
    "include/orrery/orrery.h": "#include <orrery/sim.h>\n",
    "include/orrery/sim.h": "void orr_sim_step(int steps,\n    int more);\n",
    "include/orrery/context.h": "void orr_submit(void);\n",
    "src/base/error.h": '/* Neither\n#include "sim/run.h"\nnor wgpuCreateInstance counts here. */\n',
    "src/base/web/heap.ts": "",
    "src/gpu/device.c": '#include "base/error.h"\n#include <orrery/context.h>\n#include <wgpu.h>\n',
    "src/gpu/web/device.ts": 'import { a } from "../../base/web/heap.ts";\nnavigator.gpu.requestAdapter();\n',
    "src/core/context.c": "void orr_submit(void) {\n}\n",
    "src/automata/step.h": "",
    "src/sim/run.h": '#include "automata/step.h"\n',
    "src/sim/run.c": '#include "run.h"\nvoid orr_sim_step(int steps,\n    int more) {\n orr_submit();\n}\n',
    "apps/cli/main.c": "#include <orrery/orrery.h>\n",
    "apps/studio/main.ts": 'import "../../src/gpu/web/device.ts";\nlet device: GPUDevice = open(navigator.gpu);\n',
}


def check(changes: dict[str, str], folders: list[str] = FOLDERS) -> tuple[int, str]:
    table = "| Folder | Job |\n|---|---|\n" + "".join(f"| `{each}/` | has `sub/` |\n" for each in folders)
    with tempfile.TemporaryDirectory() as root:
        for name, text in (SOUND | changes | {"docs/architecture.md": table}).items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text)
        done = subprocess.run([sys.executable, "-B", CHECK, root], capture_output=True, text=True)
    return done.returncode, done.stderr


class Layers(unittest.TestCase):
    def test_a_sound_tree_passes(self) -> None:
        self.assertEqual(check({}), (0, ""))

    def test_each_fault_is_named_with_its_line(self) -> None:
        for name, line, words in [
            ("src/core/a.c", '#include "sim/run.h"', "src/sim/ comes after src/core/"),
            ("src/core/a.c", '#  include "../sim/run.h"', "src/sim/ comes after src/core/"),
            ("src/core/a.c", "#include <orrery/sim.h>", "src/sim/ comes after src/core/"),
            ("src/core/a.c", "#include <orrery/orrery.h>", "src/sim/ comes after src/core/"),
            ("src/gpu/a.c", "    orr_submit();", "calling orr_submit"),
            ("src/paint/a.c", '#include "automata/step.h"', "do not use one another"),
            ("src/sim/a.c", '#include "core/context.c"', "not a header"),
            ("src/core/a.c", "#include <webgpu/webgpu.h>", "only src/gpu/ knows WebGPU"),
            ("apps/cli/a.c", "    wgpuDevicePoll(device);", "only src/gpu/ knows WebGPU"),
            ("apps/studio/a.ts", "device.createBuffer({});", "only src/gpu/ knows WebGPU"),
            ("apps/studio/a.ts", "navigator.gpu?.requestAdapter();", "only src/gpu/ knows WebGPU"),
            ("src/base/web/a.ts", 'export * from "../../gpu/web/device.ts";', "src/gpu/ comes after"),
            ("src/gpu/web/a.ts", 'await import("../../../apps/studio/main.ts");', "apps/studio/ comes after"),
            ("include/orrery/a.h", '#include "base/error.h"', "is public"),
        ]:
            with self.subTest(line):
                status, report = check({name: f"/* A\n * comment. */\n{line}\n"})
                self.assertEqual(status, 1)
                self.assertRegex(report, rf"\A{name}:3: .*{words}.*\n\Z")

    def test_the_table_decides(self) -> None:
        status, report = check({}, [FOLDERS[0], "src/gpu", "src/base", *FOLDERS[3:]])
        self.assertEqual(status, 1)
        self.assertIn("src/gpu/device.c:1: uses src/base/error.h", report)
        self.assertIn("src/new/a.c:1: is in no layer", check({"src/new/a.c": ""})[1])
        self.assertIn("no row for src/paint/", check({}, [each for each in FOLDERS if each != "src/paint"])[1])
