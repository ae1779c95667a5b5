"""The manual page and the completions hold what --help says."""

import functools
import re
import unittest

from harness import HERE, SYSTEM, attempt, installed, output, scratch, tool


@functools.cache
def options_by_command() -> dict[str, set[str]]:
    orrery = installed() / "bin/orrery"
    commands = re.findall(r"^  (\w+)  +", output(orrery, "--help"), re.M)
    return {name: set(re.findall(r"^  (--\S+)", output(orrery, name, "--help"), re.M)) for name in commands}


class Page(unittest.TestCase):
    def test_it_renders_every_command_and_option(self) -> None:
        done = attempt(tool("groff"), "-man", "-ww", "-Tutf8", "-P-cbou",
                       installed() / "share/man/man1/orrery.1", env=SYSTEM)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        sections = dict(re.findall(r"^   orrery (\w+)(.*?)(?=^   orrery |^EXIT)", done.stdout, re.M | re.S))
        self.assertIn("run", sections)
        self.assertEqual(list(sections), list(options_by_command()))
        for name, options in options_by_command().items():
            self.assertLessEqual(options, set(re.findall(r"^ {7}(--\S+)", sections[name], re.M)))

    def test_an_unknown_form_is_refused(self) -> None:
        done = attempt(installed() / "bin/orrery", "manual", "csh")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("man, bash, zsh or fish", done.stderr)


class Completions:
    """What every shell must offer."""

    def offers(self, line: str) -> set[str]:
        folder = scratch()
        (folder / "glider.rle").touch()
        text = output(*self.command(f"orrery {line}"), cwd=folder, env=SYSTEM | {"HOME": str(scratch())})
        return {row.split("\t")[0] for row in text.splitlines() if row}

    def test_commands(self) -> None:
        self.assertEqual(self.offers(""), set(options_by_command()))
        self.assertEqual(self.offers("de"), {"deconvolve"})

    def test_options(self) -> None:
        for name, options in options_by_command().items():
            self.assertEqual(self.offers(f"{name} --"), options | {"--help"}, name)

    def test_values(self) -> None:
        self.assertEqual(self.offers("info --adapter "), {"auto", "cpu"})
        self.assertEqual(self.offers("run wol"), {"wolf-sheep"})
        self.assertEqual(self.offers("bench prim"), {"primitives"})
        self.assertEqual(self.offers("run gli"), {"glider.rle"})
        self.assertEqual(self.offers("run life --out "), {"glider.rle"})
        self.assertEqual(self.offers("run life --steps "), set())


class Bash(Completions, unittest.TestCase):
    def command(self, line: str) -> list:
        script = ('source "$1"; shift; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1));'
                  '_orrery orrery "${@: -1}" "${@: -2:1}"; printf "%s\\n" "${COMPREPLY[@]}"')
        file = installed() / "share/bash-completion/completions/orrery"
        return [tool("bash"), "--norc", "-c", script, "bash", file, *line.split(" ")]


class Zsh(Completions, unittest.TestCase):
    def command(self, line: str) -> list:
        return [tool("zsh"), "-f", HERE / "press_tab.zsh", installed() / "share/zsh/site-functions", line]


class Fish(Completions, unittest.TestCase):
    def command(self, line: str) -> list:
        file = installed() / "share/fish/vendor_completions.d/orrery.fish"
        return [tool("fish"), "--no-config", "-c", "source $argv[1]; complete -C $argv[2]", file, line]
