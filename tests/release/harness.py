"""An installation and an unpacked archive, each moved to a folder with a space, outside the checkout."""

import atexit
import functools
import os
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = Path(os.environ.get("ORRERY_BUILD", ROOT / "build")).resolve()
STUDIO = os.environ.get("ORRERY_STUDIO", "1")

# What a model comes to on every adapter. run_model.c does the same run.
RUN = "run forest-fire --set width=67 --set height=31 --seed 7 --steps 20".split()
HASH = "8327f20973a9cae5"

# The system's tools, and not the environment's, whose compiler adds that to every program's path.
SYSTEM = {"PATH": os.defpath}


def scratch() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="orrery-")).resolve()
    atexit.register(shutil.rmtree, folder)
    return folder


def attempt(*command: str | Path, env: dict[str, str] | None = None, cwd: Path = Path("/"),
            input: str = "") -> subprocess.CompletedProcess[str]:
    """With no environment at all, unless one is given."""
    return subprocess.run(command, env=env or {}, cwd=cwd, input=input, capture_output=True,
                          text=True, timeout=600)


def output(*command: str | Path, **options) -> str:
    done = attempt(*command, **options)
    assert done.returncode == 0, f"{command}: {done.stdout[-3000:]}{done.stderr[-3000:]}"
    return done.stdout


def tool(name: str) -> str:
    path = shutil.which(name, path=os.defpath) or shutil.which(name)
    assert path, f"{name} was not found on PATH"
    return path


@functools.cache
def installed() -> Path:
    folder = scratch()
    output(tool("make"), "-o", "release", "install", f"BUILD={os.path.relpath(BUILD, ROOT)}",
           f"DESTDIR={folder}/a stage", "PREFIX=/opt/my orrery", cwd=ROOT, env=dict(os.environ))
    return (folder / "a stage/opt/my orrery").rename(folder / "moved away")


@functools.cache
def unpacked() -> Path:
    folder = scratch()
    with tarfile.open(os.environ["ORRERY_ARCHIVE"]) as archive:
        archive.extractall(folder, filter="data")
    (top,) = folder.iterdir()
    return top.rename(folder / "un packed")


@functools.cache
def with_driver() -> dict[str, str]:
    """A machine with a Vulkan driver, and nothing else."""
    return {"VK_DRIVER_FILES": str(installed() / "lib/orrery/lavapipe/icd.json"),
            "MESA_SHADER_CACHE_DIR": str(scratch())}
