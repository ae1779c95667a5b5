"""Frees an installation on Linux from the conda environment that it was built in.

It copies the libraries that are needed, with their licences, and takes the environment's path out
of every binary. Run it after `cmake --install`, with the same DESTDIR.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

# Every system with glibc has it, and the GPU's driver may need a newer one than ours.
FROM_THE_SYSTEM = {"libgcc_s.so.1"}
# src/gpu/native/device.c loads our copies of these only if the system has none.
FALLBACKS = ["libvulkan.so.1", "libEGL.so.1", "libGLdispatch.so.0"]


@dataclass(frozen=True, order=True)
class Package:
    name: str
    version: str
    licence: str
    url: str
    licence_files: tuple[Path, ...]


def packages_by_file(environment: Path) -> dict[Path, Package]:
    owners = {}
    for path in (environment / "conda-meta").glob("*.json"):
        record = json.loads(path.read_text(encoding="utf-8"))
        files = [environment / name for name in record["files"]]
        # Most packages leave their licence in the installer's cache.
        cached = Path(record.get("extracted_package_dir", "/nowhere"), "info/licenses")
        texts = [file for file in cached.rglob("*") if file.is_file()]
        texts += [environment / name for name in record["files"] if name.startswith("share/licenses/")]
        package = Package(
            record["name"], record["version"], record.get("license", ""), record["url"], tuple(texts)
        )
        owners.update(dict.fromkeys(files, package))
    return owners


def without_path(binary: bytes, environment: Path) -> bytes:
    """Each C string keeps its place and its length, padded with zeros."""
    path = os.fsencode(environment)

    def shortened(string: re.Match[bytes]) -> bytes:
        # The environment's compiler adds this folder to every run path.
        text = b":".join(part for part in string[0].split(b":") if part != path + b"/lib")
        return text.replace(path, b"/usr/local").ljust(len(string[0]), b"\0")

    return re.sub(b":?" + re.escape(path) + b"[^\0]*", shortened, binary) if path in binary else binary


def without_curl(cfitsio: bytes) -> bytes:
    """See nourl.c. The new names are no longer than the old."""
    renamed = re.sub(b"(?<=\0)curl_(?=easy_|global_)", b"none_", cfitsio)
    return renamed.replace(b"\0libcurl.so.4\0", b"\0libnourl.so\0\0")


def is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


class Bundle:
    def __init__(self, environment: Path, build: Path) -> None:
        self.environment = environment
        self.nourl = build / "cmake/release/libnourl.so"
        self.owners = packages_by_file(environment)
        self.packages: set[Package] = set()
        self.written: set[Path] = set()
        self.glibc = (2, 0)

    def binutil(self, name: str, *arguments: str | Path) -> str:
        tool = next((self.environment / "bin").glob(f"*-conda-*-{name}"))
        return subprocess.check_output([tool, *arguments], text=True, env={"LC_ALL": "C"})

    def write(self, source: Path, target: Path) -> list[str]:
        """Returns the libraries that it needs. A program that has the old file open keeps it."""
        binary = without_path(source.read_bytes(), self.environment)
        if target.name.startswith("libcfitsio"):
            binary = without_curl(binary)
        draft = target.with_name(f".{target.name}.draft")
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(binary)
        draft.chmod(0o755)
        draft.replace(target)
        self.written.add(target)

        headers = self.binutil("readelf", "--dynamic", "--version-info", target)
        for minor in re.findall(r"Name: GLIBC_2\.(\d+)", headers):
            self.glibc = max(self.glibc, (2, int(minor)))
        return re.findall(r"\(NEEDED\).*\[(.+)\]", headers)

    def take(self, name: str) -> Path:
        """A file of the environment, whose package is then credited."""
        package = self.owners[self.environment / name]
        if re.search(r"\bA?GPL", package.licence) and "exception" not in package.licence:
            sys.exit(f"{name} is under {package.licence}, and may not be bundled with Orrery")
        self.packages.add(package)
        return self.environment / name

    def add_libraries(self, names: list[str], folder: Path) -> None:
        for name in names:
            if name in FROM_THE_SYSTEM or folder / name in self.written:
                continue
            if name == self.nourl.name:
                self.write(self.nourl, folder / name)
            elif (self.environment / "lib" / name).exists():
                self.add_libraries(self.write(self.take(f"lib/{name}"), folder / name), folder)

    def add_for_linkers(self, names: list[str], folder: Path) -> None:
        """What a program needs in order to link the static library, or to call wgpu itself."""
        bundled = {(self.environment / "lib" / name).resolve(): name
                   for name in names if folder / name in self.written}
        for link in (self.environment / "lib").glob("*.so"):
            if bundled.get(link.resolve(), link.name) != link.name:
                (folder / link.name).unlink(missing_ok=True)
                (folder / link.name).symlink_to(bundled[link.resolve()])
        (folder / "include").mkdir(exist_ok=True)
        for name in "include/wgpu.h", "include/webgpu.h":
            shutil.copyfile(self.take(name), folder / name)

    def add_lavapipe(self, folder: Path) -> None:
        """In a folder of its own, where other drivers do not find its libraries."""
        self.add_libraries(["libvulkan_lvp.so"], folder)
        manifest = next((self.environment / "share/vulkan/icd.d").glob("lvp_icd.*.json"))
        driver = json.loads(manifest.read_text(encoding="utf-8"))
        driver["ICD"]["library_path"] = "./libvulkan_lvp.so"
        (folder / "icd.json").write_text(json.dumps(driver, indent=2) + "\n", encoding="utf-8")

    def add_licences(self, folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        rows = []
        for package in sorted(self.packages):
            (folder / package.name).mkdir(parents=True)
            for text in package.licence_files:
                shutil.copyfile(text, folder / package.name / text.name)
            if not package.licence_files:
                print(f"No licence text of {package.name} is in conda's cache. Before you pass this "
                      "on, delete .env/native and install again.", file=sys.stderr)
            origin = package.url.rpartition("/")[2]
            rows.append(f"| {package.name} | {package.version} | {package.licence} | `{origin}` |\n")
        notice = Path(__file__).with_name("notice.md").read_text(encoding="utf-8")
        notice = notice.format(glibc="{}.{}".format(*self.glibc))
        (folder / "README.md").write_text(notice + "".join(rows), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment", type=Path)
    parser.add_argument("build", type=Path)
    parser.add_argument("--lavapipe", type=int, choices=[0, 1], default=1)
    arguments = parser.parse_args()

    manifest = (arguments.build / "install_manifest.txt").read_text(encoding="utf-8")
    installed = [Path(os.environ.get("DESTDIR", "") + line) for line in manifest.splitlines()]
    named = {path.name: path for path in installed}
    private = named["liborrery.a"].with_name("orrery")

    bundle = Bundle(arguments.environment, arguments.build)
    for path in installed:
        if not path.is_symlink() and is_elf(path):
            needed = bundle.write(path, path)
            # A loadable module's libraries, such as MPI, have to be the machine's own.
            if path.parent != private:
                bundle.add_libraries(needed, private)
                bundle.add_for_linkers(needed, private)
    bundle.add_libraries(["libSDL3.so.0"], private)
    for name in FALLBACKS:
        bundle.write(bundle.take(f"lib/{name}"), private / name.replace(".so", "-fallback.so"))
    shutil.rmtree(private / "lavapipe", ignore_errors=True)
    if arguments.lavapipe:
        bundle.add_lavapipe(private / "lavapipe")
    bundle.add_licences(named["LICENSE"].with_name("bundled"))


if __name__ == "__main__":
    main()
