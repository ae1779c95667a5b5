"""The installed program and the archive's need nothing of the checkout."""

import json
import os
import re
import unittest
from pathlib import Path

from astropy.io import fits
from harness import (BUILD, HASH, ROOT, RUN, STUDIO, SYSTEM, attempt, installed, output, scratch,
                     tool, unpacked, with_driver)


def files_in(prefix: Path) -> list[Path]:
    return [path for path in prefix.rglob("*") if path.is_file() and not path.is_symlink()]


def loaded_by(prefix: Path, *arguments: str, env: dict[str, str]) -> list[Path]:
    report = attempt(prefix / "bin/orrery", *arguments, env=env | {"LD_DEBUG": "libs"}).stderr
    return [Path(path).resolve() for path in re.findall(r"calling init: (.+)", report)]


class Program(unittest.TestCase):
    def test_the_installation_runs_a_model_with_no_environment(self) -> None:
        self.assertEqual(json.loads(output(installed() / "bin/orrery", *RUN, "--json"))["hash"], HASH)

    def test_it_runs_through_a_link(self) -> None:
        link = scratch() / "orrery"
        link.symlink_to(installed() / "bin/orrery")
        self.assertIn("llvmpipe", output(link, "info"))

    def test_the_archive_runs_a_model_file_with_a_driver_alone(self) -> None:
        model = unpacked() / "share/orrery/models/forest-fire.wgsl"
        report = output(unpacked() / "bin/orrery", "run", model, *RUN[2:], "--json", env=with_driver())
        self.assertEqual(json.loads(report)["hash"], HASH)

    def test_the_archive_has_its_codecs(self) -> None:
        folder = scratch()
        for line in "mandelbrot --size 31x17 --out a.png", "convert a.png b.fits", "convert b.fits c.npy":
            output(unpacked() / "bin/orrery", *line.split(), cwd=folder, env=with_driver())
        self.assertEqual(fits.getdata(folder / "b.fits").shape[-2:], (17, 31))

    def test_nothing_is_loaded_from_the_checkout(self) -> None:
        for prefix, env in (installed(), {}), (unpacked(), with_driver()):
            loaded = loaded_by(prefix, "info", env=env)
            self.assertIn(prefix / "lib/orrery/libwgpu_native.so", loaded)
            self.assertEqual([path for path in loaded if path.is_relative_to(ROOT)], [])

    def test_the_systems_vulkan_loader_comes_first(self) -> None:
        theirs = scratch() / "libvulkan.so.1"
        theirs.write_bytes((unpacked() / "lib/orrery/libvulkan-fallback.so.1").read_bytes())
        loaded = loaded_by(unpacked(), "info", env={"LD_LIBRARY_PATH": str(theirs.parent)})
        self.assertEqual([path for path in loaded if re.match(r"libvulkan[.-]", path.name)], [theirs])

    def test_a_system_without_egl_gets_ours(self) -> None:
        lacking = scratch()
        for name in "libEGL.so.1", "libGLdispatch.so.0":
            (lacking / name).touch()
        loaded = loaded_by(unpacked(), "info", env={"LD_LIBRARY_PATH": str(lacking)})
        ours = unpacked() / "lib/orrery/libEGL-fallback.so.1"
        self.assertLessEqual({ours, ours.with_name("libGLdispatch-fallback.so.0")}, set(loaded))
        self.assertIn(b":/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d", ours.read_bytes())

    @unittest.skipUnless((BUILD / "orrery-mpi.so").exists(), "built without MPI")
    def test_a_sweep_runs_on_the_machines_own_mpi(self) -> None:
        folder, mpirun = scratch(), Path(tool("mpirun"))
        sweep = [unpacked() / "bin/orrery", "sweep", *RUN[1:6], "--steps", "3", "--seeds", "4", "--out"]
        output(*sweep, "alone.csv", cwd=folder, env=with_driver())
        output(mpirun, "--allow-run-as-root", "--oversubscribe", "-n", "2", *sweep, "ranks.csv", cwd=folder,
               env=with_driver() | SYSTEM | {"LD_LIBRARY_PATH": str(mpirun.parent.parent / "lib"),
                                             "HOME": str(folder), "OMPI_MCA_btl": "self,sm"})
        self.assertEqual(len((folder / "alone.csv").read_text().splitlines()), 5)
        self.assertEqual((folder / "ranks.csv").read_text(), (folder / "alone.csv").read_text())

    def test_view_finds_its_sdl(self) -> None:
        nobody = str(scratch() / "socket")
        no_desktop = {"WAYLAND_DISPLAY": nobody, "SDL_VIDEO_DRIVER": "none"} | {
            f"DBUS_{bus}_BUS_ADDRESS": f"unix:path={nobody}" for bus in ("SESSION", "SYSTEM")}
        loaded = loaded_by(unpacked(), "view", "life", env=with_driver() | no_desktop)
        self.assertIn(unpacked() / "lib/orrery/libSDL3.so.0", loaded)


class Contents(unittest.TestCase):
    def test_the_data_is_there(self) -> None:
        for prefix in installed(), unpacked():
            for folder in "models", "patterns", "examples":
                ours = set(os.listdir(ROOT / folder)) - {"CMakeLists.txt", "__pycache__"}
                self.assertEqual(set(os.listdir(prefix / "share/orrery" / folder)), ours)
            if STUDIO == "1":
                studio = prefix / "share/orrery/studio"
                self.assertTrue((studio / "index.html").is_file() and any(studio.rglob("*.wasm")))
            module = "orrery-mpi.so"
            self.assertEqual((prefix / "lib/orrery" / module).exists(), (BUILD / module).exists())

    def test_no_file_has_a_path_of_this_machine(self) -> None:
        for prefix in installed(), unpacked():
            checkout = bytes(ROOT) + b"/"
            self.assertEqual([path for path in files_in(prefix) if checkout in path.read_bytes()], [])
            self.assertEqual([path for path in prefix.rglob("*")
                              if not path.resolve(strict=True).is_relative_to(prefix)], [])

    def test_the_archive_needs_only_the_glibc_that_is_stated(self) -> None:
        system = re.compile(r"(libc|libm|libdl|librt|libpthread|libgcc_s|ld-linux.*)\.so.*")
        carried = {name.replace("-fallback", "") for name in os.listdir(unpacked() / "lib/orrery")}
        newest = 0
        for path in files_in(unpacked() / "bin") + files_in(unpacked() / "lib"):
            if path.read_bytes().startswith(b"\x7fELF"):
                headers = output(tool("readelf"), "-dV", path)
                newest = max([newest, *map(int, re.findall(r"GLIBC_2\.(\d+)", headers))])
                for folders in re.findall(r"\(R(?:UN)?PATH\).*\[(.+)\]", headers):
                    self.assertRegex(folders, r"^(\$ORIGIN[^:]*:?)+$", path.name)
                for name in re.findall(r"\(NEEDED\).*\[(.+)\]", headers):
                    self.assertTrue(system.fullmatch(name) or name in carried
                                    or path.name == "orrery-mpi.so", f"{path.name} needs {name}")
        for page in "bundled/README.md", "docs/installing.md":
            self.assertIn(f"glibc 2.{newest} ", (unpacked() / "share/doc/orrery" / page).read_text())

    def test_each_bundled_package_has_its_licence(self) -> None:
        for prefix in installed(), unpacked():
            folder = prefix / "share/doc/orrery/bundled"
            notice = (folder / "README.md").read_text()
            licences = dict(re.findall(r"^\| (\S+) \| \d\S* \| (.+?) \|", notice, re.M))
            self.assertLessEqual({"wgpu-native", "cfitsio", "libvulkan-loader", "sdl3"}, set(licences))
            self.assertEqual([name for name in licences if not files_in(folder / name)], [])
        self.assertEqual([name for name, licence in licences.items() if re.search(r"\bGPL", licence)], [])
