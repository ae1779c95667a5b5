"""examples/notebook.py runs, and finds what other readers of its files find."""

import ast
import contextlib
import io
import os
import runpy
import sys
from unittest import mock

import numpy as np
from harness import HERE, ORRERY, Case, cells_in, table

NOTEBOOK = HERE.parent.parent / "examples/notebook.py"


class Notebook(Case):
    def test_it_needs_only_numpy_and_pandas(self) -> None:
        nodes = list(ast.walk(ast.parse(NOTEBOOK.read_text())))
        names = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
        names |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
        self.assertEqual(names - sys.stdlib_module_names, {"numpy", "pandas"})

    def test_what_it_finds(self) -> None:
        printed = io.StringIO()
        with mock.patch.dict(os.environ, ORRERY=ORRERY), contextlib.redirect_stdout(printed):
            found = runpy.run_path(str(NOTEBOOK))
        os.chdir(found["folder"])

        self.call("run soup.npz --steps 0 --out cells.npy")
        self.assert_cells(found["alive"], cells_in("cells.npy"))
        count = np.count_nonzero(found["alive"])
        self.assertIn(f"B3/S23 at step 200: {count} cells alive, and Orrery counted {count}\n", printed.getvalue())

        touched = [int(row["infected"]) + int(row["recovered"]) for row in table("outbreaks.csv")]
        shares = np.reshape(touched, (8, 6)) / 32**2
        np.testing.assert_allclose(found["reached"]["mean"], shares.mean(axis=1))
        np.testing.assert_allclose(found["reached"]["std"], shares.std(axis=1, ddof=1), atol=1e-12)
        self.assertLess(shares[0].mean(), 0.1)
        self.assertGreater(shares[-1].mean(), 0.9)
        self.assertAlmostEqual(found["threshold"], 0.02 + 0.04 * np.argmax(shares.mean(axis=1) > 0.5), 6)
        with open("outbreaks.svg", encoding="utf-8") as figure:
            self.assertIn("over 6 seeds", figure.read())

        self.assertIn("every 16 pixels along x and every 12 along y", printed.getvalue())
        self.assertLess(found["error"], 1e-5)
