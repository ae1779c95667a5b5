"""Programs are built against the libraries in each way that docs/installing.md gives."""

import os
import re
import shlex
import shutil
import unittest
from pathlib import Path

from harness import (HASH, HERE, ROOT, SYSTEM, installed, output, scratch, tool, unpacked,
                     with_driver)

MODEL = HERE / "run_model.c"


def needs(program: Path) -> set[str]:
    return set(re.findall(r"\(NEEDED\).*\[lib([^.]+)", output(tool("readelf"), "-d", program)))


def defined_in(library: Path, table: str) -> set[str]:
    listing = output(tool("nm"), table, "--defined-only", library)
    return set(re.findall(r"^[0-9a-f]+ \w (\S+)", listing, re.M))


def cmake_build(text: str, *options: str) -> Path:
    """Returns the folder of the programs."""
    folder = scratch()
    (folder / "CMakeLists.txt").write_text(f"cmake_minimum_required(VERSION 3.22)\nproject(mine C)\n{text}")
    output(tool("cmake"), "-B", "out", "-G", "Ninja", f"-DCMAKE_MAKE_PROGRAM={tool('ninja')}",
           f"-DCMAKE_C_COMPILER={tool('cc')}", "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed", *options,
           cwd=folder, env=SYSTEM)
    output(tool("cmake"), "--build", "out", cwd=folder, env=SYSTEM)
    return folder / "out"


def program(name: str, source: Path, target: str) -> str:
    return f'add_executable({name} "{source}")\ntarget_link_libraries({name} PRIVATE {target})\n'


class PkgConfig(unittest.TestCase):
    def build(self, prefix: Path, package: str, source: Path) -> Path:
        flags = output(tool("pkgconf"), "--cflags", "--libs", package,
                       env={"PKG_CONFIG_LIBDIR": str(prefix / "lib/pkgconfig")})
        made = scratch() / "mine"
        output(tool("cc"), source, "-o", made, "-Wl,--no-as-needed", *shlex.split(flags), env=SYSTEM)
        return made

    def test_shared_and_static(self) -> None:
        for prefix in installed(), unpacked():
            for package in "orrery", "orrery-static", "orrery-sim":
                made = self.build(prefix, package, MODEL)
                self.assertEqual(output(made, env=with_driver()), HASH + "\n")
                self.assertEqual("orrery" in needs(made), package == "orrery")

    def test_a_program_that_sorts_on_its_own_device_links_only_wgpu(self) -> None:
        made = self.build(unpacked(), "orrery-compute", unpacked() / "share/orrery/examples/own_device.c")
        self.assertEqual(needs(made) - {"c", "m", "dl"}, {"wgpu_native"})
        # It starts wgpu before Orrery can offer its loader, so it needs the system's.
        system = scratch()
        (system / "libvulkan.so.1").symlink_to(unpacked() / "lib/orrery/libvulkan-fallback.so.1")
        self.assertIn("8 6 5 3 1 0 0 0", output(made, env=with_driver() | {"LD_LIBRARY_PATH": str(system)}))


class CMake(unittest.TestCase):
    def test_find_package(self) -> None:
        pages = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
        named = " ".join(sorted(set(re.findall(r"\borrery::[a-z_]+", pages))))
        examples = unpacked() / "share/orrery/examples"
        out = cmake_build(
            "find_package(orrery 0.1 REQUIRED)\nfind_package(orrery REQUIRED)\n"
            + program("shared", MODEL, "orrery::orrery") + program("static", MODEL, "orrery::sim")
            + program("scale", examples / "scale.c", "orrery::compute")
            + program("all_named", examples / "sort_and_draw.c", named),
            f"-DCMAKE_PREFIX_PATH={unpacked()}")
        for name in "shared", "static":
            self.assertEqual(output(out / name, env=with_driver()), HASH + "\n")
            self.assertEqual("orrery" in needs(out / name), name == "shared")
        self.assertEqual(needs(out / "scale") - {"c", "m", "dl"}, {"wgpu_native"})
        self.assertIn("2499997.5", output(out / "scale", env=with_driver()))

    def test_fetch_content_builds_only_what_is_linked(self) -> None:
        origin = scratch()
        shutil.copy(ROOT / "CMakeLists.txt", origin)
        for folder in "apps", "cmake", "include", "models", "src":
            shutil.copytree(ROOT / folder, origin / folder)
        for line in "init", "add .", "-c user.name=a -c user.email=a@example.org commit -m all", "tag wanted":
            output(tool("git"), *line.split(), cwd=origin, env=SYSTEM)

        # wgpu-native is all that this project has.
        wgpu = scratch()
        shutil.copytree(unpacked() / "lib/orrery/include", wgpu / "include")
        (wgpu / "lib").mkdir()
        shutil.copy(unpacked() / "lib/orrery/libwgpu_native.so", wgpu / "lib")
        shutil.copy(unpacked() / "lib/orrery/libvulkan-fallback.so.1", wgpu / "lib/libvulkan.so.1")

        out = cmake_build(
            "include(FetchContent)\nset(ORRERY_FILES OFF)\n"
            f"FetchContent_Declare(orrery GIT_REPOSITORY {origin.as_uri()} GIT_TAG wanted)\n"
            "FetchContent_MakeAvailable(orrery)\n" + program("mine", MODEL, "orrery::sim")
            + program("whole", MODEL, "orrery::orrery orrery::static")
            + "set_target_properties(whole PROPERTIES EXCLUDE_FROM_ALL ON)\n",
            f"-DCMAKE_PREFIX_PATH={wgpu}")
        self.assertEqual(output(out / "mine", env=with_driver()), HASH + "\n")
        built = {path.name for path in (out / "_deps/orrery-build").rglob("*") if path.is_file()}
        self.assertIn("liborrery_sim.a", built)
        self.assertEqual(built & {"orrery", "liborrery.a", "liborrery_paint.a", "liborrery_filter.a"}, set())


class Interface(unittest.TestCase):
    def test_the_shared_library_exports_the_headers_functions_and_no_more(self) -> None:
        folder, include = scratch(), installed() / "include"
        everything = "".join(f"#include <orrery/{name}>\n" for name in os.listdir(include / "orrery"))
        output(tool("gcc"), "-I", include, "-fsyntax-only", "-aux-info", "seen", "-xc", "-",
               input=everything, cwd=folder, env=SYSTEM)
        declared = re.findall(r"/orrery/(\w+)\.h:.*?\*/ extern .*?(\w+) \(", (folder / "seen").read_text())
        native = {name for header, name in declared if header != "page"} - {"orr_web_codecs"}
        library = installed() / "lib/liborrery.so"
        self.assertIn("orr_sim_create", native)
        self.assertEqual(defined_in(library, "--dynamic"), native)
        self.assertIn("soname: [liborrery.so.0]", output(tool("readelf"), "-d", library))

    def test_every_name_in_the_libraries_is_ours(self) -> None:
        for name, table in ("liborrery.a", "--extern-only"), ("liborrery.so", "--dynamic"):
            names = defined_in(installed() / "lib" / name, table)
            self.assertIn("orr_sort", names)
            self.assertEqual([each for each in names if not each.startswith("orr_")], [])

    def test_each_header_compiles_alone_as_c_and_cpp(self) -> None:
        folder, include = scratch(), installed() / "include"
        self.assertEqual(sorted(os.listdir(include / "orrery")), sorted(os.listdir(ROOT / "include/orrery")))
        for header in (include / "orrery").iterdir():
            (folder / header.stem).write_text(f"#include <orrery/{header.name}>\n" * 2 + "int main(void);\n")
        for compiler, *language in ("cc", "-xc", "-std=c11"), ("c++", "-xc++", "-std=c++11"):
            output(tool(compiler), *language, "-I", include, "-fsyntax-only", "-Wall", "-Wextra",
                   "-Wpedantic", "-Werror", *folder.iterdir(), env=SYSTEM)
