"""Help, list, info and bench, and what every command has in common."""

import os
import shlex

from harness import Case

SOUP = "life --set width=101 --set height=37"
SANITISERS = "ASAN_OPTIONS", "LSAN_OPTIONS", "VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING"


class Everywhere(Case):
    def test_each_command_has_help_with_an_example(self) -> None:
        overview = self.call("--help").stdout
        for name in "run", "bench", "list", "info":
            self.assertIn(f"\n  {name} ", overview)
            self.assertIn(f"Example:\n  orrery {name} ", self.call(f"{name} --help").stdout)
        self.assertRegex(self.call("--version").stdout, r"^orrery \d+\.\d+\.\d+\n$")

    def test_results_and_notes_go_to_their_own_streams(self) -> None:
        report = self.answer(f"run {SOUP} --steps 5")
        done = self.call(f"--steps=5 run {SOUP}")
        population, digits = report["stats"]["population"], report["hash"]
        self.assertEqual(done.stdout, f"step 5, population {population}, hash {digits}\n")
        self.assertIn("steps a second", done.stderr)

    def test_it_needs_no_environment(self) -> None:
        sanitisers = {name: value for name, value in os.environ.items() if name in SANITISERS}
        line = f"{SOUP} --steps 2"
        report = self.answer(f"run {line} --out v.mp4", env=sanitisers)
        self.assertEqual(report["hash"], self.hash_of(line))
        self.assertEqual(os.listdir(), ["v.mp4"])


class List(Case):
    def test_each_model_has_the_parameters_that_scripts_use(self) -> None:
        life = {"width", "height", "rule", "density", "edges", "reversible"}
        promised = {
            "life": life,
            "life3d": life | {"depth"},
            "elementary": {"rule", "width", "reversible", "start"},
        }
        models = {model["name"]: model for model in self.answer("list")["models"]}
        names = [line.split()[0] for line in self.call("list").stdout.splitlines()]
        self.assertEqual(names, list(models))
        for name, parameters in promised.items():
            model, text = models[name], self.call(f"list {name}").stdout
            self.assertEqual(self.answer(f"list {name}"), model)
            self.assertEqual(model["statistics"], ["population"])
            defaults = {each["name"]: each["default"] for each in model["parameters"]}
            self.assertLessEqual(parameters, set(defaults))
            for parameter in parameters:
                self.assertRegex(text, rf"\n  {parameter} +{defaults[parameter]} ")
            typed = shlex.join(f"--set={key}={value}" for key, value in defaults.items())
            line = f"{name} --steps 1"
            self.assertEqual(self.hash_of(f"{line} {typed}"), self.hash_of(line))


class Info(Case):
    def test_adapters_are_picked_from_the_list(self) -> None:
        adapters, text = self.answer("info")["adapters"], self.call("info").stdout
        for index, adapter in enumerate(adapters):
            self.assertIn(f"{index}  {adapter['name']}", text)
            self.assertEqual(self.answer(f"info --adapter {index}")["in_use"], adapter)
        self.refused(f"info --adapter {len(adapters)}", 2, "no adapter", "orrery info")

    def test_auto_says_when_it_falls_back_on_the_cpu(self) -> None:
        on_cpu = self.answer("info")["in_use"]["kind"] == "cpu"
        self.assertEqual("running on the CPU" in self.call("info").stderr, on_cpu)
        self.assertEqual(self.call("info --adapter 0").stderr, "")

    def test_the_baseline(self) -> None:
        limits = self.answer("info --baseline")["in_use"]["limits"]
        self.assertEqual((limits["binding_bytes"], limits["subgroups"]), (128 << 20, False))


class Bench(Case):
    LINE = f"bench {SOUP} --steps 96 --warmup 48 --reps 2"

    def test_it_times_the_same_work_as_run(self) -> None:
        report = self.answer(self.LINE)
        self.assertEqual(report["step"], 144)
        self.assertEqual(report["hash"], self.hash_of(f"{SOUP} --steps 144"))
        self.assertGreater(report["steps_per_second"], 0)
        self.assertRegex(self.call(self.LINE).stdout, r"(?s)life +(tuned|portable) .* plain ")

    def test_statistics_at_every_step_take_no_more_dispatches(self) -> None:
        silent, counted = (
            [kernel["dispatches"] for kernel in self.answer(f"{self.LINE} {flag}")["kernels"]]
            for flag in ("", "--every 1")
        )
        self.assertEqual(counted, silent)
        self.assertLessEqual(counted[0], 144 // 2)
        self.assertEqual(counted[-1], 144)
