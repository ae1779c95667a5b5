# %% [markdown]
# # Orrery's files in NumPy and pandas
#
# Orrery writes `.npz`, `.npy` and CSV, so reading them takes no package of its own. Run this as a
# script, or cell by cell in an editor that knows `# %%`. It needs `orrery` on PATH, or named by the
# variable ORRERY, and leaves its files in a new folder under the current one.

# %%
import json
import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd  # type: ignore[import-untyped]

program = Path(shutil.which(os.environ.get("ORRERY", "orrery")) or "build/orrery").resolve()
folder = Path(tempfile.mkdtemp(prefix="notebook-", dir="."))


def orrery(line: str) -> str:
    """Runs a command in the folder, and gives what it printed."""
    command = [str(program), *shlex.split(line)]
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


# %% [markdown]
# ## A checkpoint
#
# An automaton's cells are packed 32 to a word, in planes of bits. Life needs one plane.

# %%
report = json.loads(orrery("run life --set width=100 --set height=60 --steps 200 --out soup.npz --json"))

with np.load(folder / "soup.npz") as saved:
    rule, step, width = str(saved["rule"]), int(saved["step"]), int(saved["extent"][0])
    planes = np.unpackbits(saved["cell_bits"].view(np.uint8), axis=-1, bitorder="little")
alive = planes[0, 0, :, :width]

print(f"{rule} at step {step}: {alive.sum()} cells alive, and Orrery counted {report['stats']['population']}")

# %% [markdown]
# ## A sweep
#
# How infectious must a disease be to reach half of a town? Each row is one run. A hash is text,
# even if it happens to be all digits, and a run that failed has the hash `failed`.

# %%
side = 32
orrery(
    f"sweep sir --set width={side} --set height={side} --set recovery=0.2"
    " --vary infection=0.02:0.3:8 --seeds 6 --steps 150 --out outbreaks.csv"
)

runs = pd.read_csv(folder / "outbreaks.csv", dtype={"hash": str})
runs = runs[runs["hash"] != "failed"]
runs["reached"] = 1 - runs["susceptible"] / side**2
reached = runs.groupby("infection")["reached"].agg(["mean", "std", "count"])
threshold = float(reached.index[reached["mean"] > 0.5].min())

print(reached.round(3))
print(f"Half of the town is reached from infection = {threshold:.2f}")

# %% [markdown]
# The same table as a figure:

# %%
orrery("plot outbreaks.csv --x infection --y recovered --out outbreaks.svg")

# %% [markdown]
# ## An FFT
#
# Ripples lie hidden in noise five times as strong. The spectrum is laid out as `numpy.fft.fftn`'s
# is, so `fftfreq` says which wave its peak is.

# %%
y, x = np.mgrid[:96, :128]
ripples = np.sin(2 * np.pi * (x / 16 + y / 12))
noisy = (ripples + np.random.default_rng(1).normal(0, 5, ripples.shape)).astype(np.float32)
np.save(folder / "noisy.npy", noisy)
orrery("fft noisy.npy --out spectrum.npy")

spectrum = np.load(folder / "spectrum.npy")
row, column = np.unravel_index(np.abs(spectrum).argmax(), spectrum.shape)
period_x = abs(1 / np.fft.fftfreq(spectrum.shape[1])[column])
period_y = abs(1 / np.fft.fftfreq(spectrum.shape[0])[row])
error = np.abs(spectrum - np.fft.fftn(noisy)).max() / np.abs(spectrum).max()

print(f"The ripples repeat every {period_x:.0f} pixels along x and every {period_y:.0f} along y")
print(f"The spectrum is within {error:.0e} of NumPy's, relative to its peak")
