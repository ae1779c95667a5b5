"""orrery calc against NumPy, which evaluates the same text."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from harness import Case

Array = NDArray[Any]

SPECIAL = [0.0, -0.0, 1, -1, 0.5, -2.5, 2, 3, -3, 9, 1e-20, 1e20, -3e38, np.inf, -np.inf, np.nan]


def in_numpy(formula: str, arrays: dict[str, Array]) -> Array:
    with np.errstate(all="ignore"):
        return np.asarray(eval(formula, {**vars(np), "np": np, **arrays}))


def spread(seed: int, count: int, decades: float) -> Array:
    """Floats of both signs, whose sizes lie within so many powers of ten of 1."""
    random = np.random.default_rng(seed)
    sizes = 10 ** random.uniform(-decades, decades, count)
    return np.float32(random.choice([-1, 1], count) * sizes).reshape(count)


class Calc(Case):
    def computed(self, formula: str, **arrays: Array) -> Array:
        for name, array in arrays.items():
            np.save(f"{name}.npy", array)
        operands = " ".join(f"{name}={name}.npy" for name in arrays)
        self.call(f"calc '{formula}' {operands} --out out.npy")
        result: Array = np.load("out.npy")
        return result

    def check(self, formulas: list[str], tolerance: float = 0, **arrays: Array) -> None:
        """A row for each formula, all in one kernel, since compiling is what takes the time."""
        text = formulas[0]
        for row, formula in enumerate(formulas[1:], 1):
            text = f"where(row == {row}, {formula}, {text})"
        rows = self.computed(text, row=np.arange(len(formulas)).reshape(-1, 1), **arrays)
        if tolerance:
            arrays = {name: a.astype(np.result_type(a, float)) for name, a in arrays.items()}
        for formula, got in zip(formulas, rows, strict=True):
            with self.subTest(formula), np.errstate(all="ignore"):
                wanted = np.broadcast_to(in_numpy(formula, arrays), got.shape).astype(got.dtype)
                if tolerance:
                    np.testing.assert_allclose(got, wanted, rtol=tolerance, atol=2e-38)
                else:
                    np.testing.assert_array_equal(got, wanted)

    def test_functions_of_one_float(self) -> None:
        a = np.concatenate([np.float32(SPECIAL), spread(1, 3000, 1.5), spread(2, 3000, 37)])
        names = "sqrt log log2 log10 sin cos tan arcsin arccos arctan tanh"
        self.check([f"{name}(a)" for name in names.split()], 1e-6, a=a)
        self.check(["exp(a)", "sinh(a)", "cosh(a)", "abs(a) ** 0.3", "a ** 3"], 1e-5, a=a)

    def test_special_values_in_pairs(self) -> None:
        a, b = (grid.ravel() for grid in np.meshgrid(np.float32(SPECIAL), np.float32(SPECIAL)))
        self.check(["a / b", "a // b", "hypot(a, b)", "arctan2(a, b)", "a ** b"], 1e-5, a=a, b=b)
        exact = ["a % b", "minimum(a, b)", "maximum(a, b)", "clip(a, -1, b)", "where(a, 1, b)"]
        exact += ["a < b", "~(a >= b)", "a != b", "a == a", "isnan(a) ^ isinf(b)", "isfinite(a)"]
        exact += ["sign(a)", "floor(a)", "ceil(a)", "round(a)", "trunc(a)"]
        self.check(exact, a=a, b=b)

    def test_complex_numbers(self) -> None:
        a, b = (np.complex64(spread(k, 500, 0.5) + 1j * spread(k + 1, 500, 0.5)) for k in (3, 5))
        formulas = ["a * conj(b) + 2j", "a / b", "a ** 3", "a ** b", "a.real - 1j * imag(b)"]
        names = "abs angle sqrt exp log log10 sin cos"
        self.check(formulas + [f"np.{name}(a)" for name in names.split()], 1e-5, a=a, b=b)

    def test_integers_and_their_wide_sums(self) -> None:
        random = np.random.default_rng(7)
        a = random.integers(-(2**31), 2**31, 500, np.int32)
        u = random.integers(0, 2**32, 500, np.uint32)
        n = random.integers(0, 70, 500, np.int32)
        formulas = ["a < u", "u // a", "a % u", "maximum(a, u)", "u >> n", "a ** n", "-2 ** 2 + ~a"]
        formulas += ["sum(a) * u", "sum(a) << n", "-abs(sum(a)) >> n", "int32(float32(a) / 4)"]
        self.check(formulas, a=a, u=u, n=n)

    def test_single_numbers_are_printed_in_full(self) -> None:
        self.assertEqual(self.answer("calc 'sum(x * y)' --size 999x777")["value"], 498501 * 301476)
        self.assertEqual(self.answer("calc '-k / 3' k=1")["value"], float(np.float32(-1 / 3)))
        self.assertEqual(self.answer("calc 1/0")["value"], "inf")
        self.assertEqual(self.call("calc 'x + 10*y' --size 3x2").stdout, "0 1 2\n10 11 12\n")

    def test_reductions_within_an_expression(self) -> None:
        a = np.random.default_rng(8).normal(3, 2, (37, 101))
        formula = "(a - a.mean()) / max(abs(a - mean(a)))"
        got = self.computed(formula, a=a)
        self.assertEqual(got.dtype, np.float32)
        np.testing.assert_allclose(got, in_numpy(formula, {"a": a}), atol=1e-6)

    def test_pictures_do_not_wrap_and_masks_are_logical(self) -> None:
        a, b = np.random.default_rng(9).integers(0, 256, (2, 5, 7, 3), np.uint8)
        got = self.computed("(a - b) * ~m", a=a, b=b, m=a > 200)
        np.testing.assert_array_equal(got, (a.astype(np.int32) - b) * (a <= 200), strict=True)
        Image.fromarray(a).save("a.png")
        self.call("calc 'a > 99' a=a.png --out mask.png")
        with Image.open("mask.png") as mask:
            np.testing.assert_array_equal(np.asarray(mask), (a > 99) * 255)

    def test_a_wrap_that_the_files_type_would_not_suggest_is_noted(self) -> None:
        np.save("deep.npy", np.array([0, 60000], np.uint16))
        np.save("long.npy", np.array([-100000, 3], np.int64))
        np.save("word.npy", np.array([-100000, 3], np.int32))
        for formula, file, wraps in [
            ("mean((a - 1) ** 2)", "deep", True),
            ("a * a", "long", True),
            ("a * a", "word", False),
            ("a // 256 * a + x * a + float32(a) ** 2 + int64(a) * a", "deep", False),
        ]:
            with self.subTest(formula, file=file):
                notes = self.call(f"calc '{formula}' a={file}.npy").stderr
                self.assertEqual("`*` may wrap" in notes, wraps)

    def test_the_extreme_of_truths_is_a_truth(self) -> None:
        got = self.call("calc 'where(x, ~max(x > 0), ~min(x > 0))' --size 2").stdout
        self.assertEqual(got, "1 0\n")

    def test_mistakes(self) -> None:
        self.refused("calc 'sum(x, axis=0)' --size 2x2", 2, "whole array")
        np.save("big.npy", np.array([1, 2**40]))
        self.refused("calc 'a + 1' a=big.npy --out out.npy", 1, "big.npy", str(2**40))
        self.refused("calc 'a + 1' a=absent.npy", 1, "absent.npy")
        self.refused("calc 'sine(1)' --out out.npy", 2, "column 1", "`sin`")
        self.refused("calc 1 + 2", 2, "NAME=FILE")
        self.refused("calc x --size 100x100", 2, "--out")
        self.refused("calc x --size 4x", 2, "WxH")


class Mandelbrot(Case):
    def test_counts_agree_with_numpy(self) -> None:
        # So many iterations that the picture takes several bands.
        view = "--size 90x60 --center -0.5,0.5 --zoom 2"
        self.call(f"mandelbrot {view} --iterations 60000 --out m.npy")
        got = np.load("m.npy")
        y, x = np.mgrid[:60, :90]
        c = -0.5 + 0.5j + ((x - 44.5) - 1j * (y - 29.5)) / 40
        z, wanted = np.zeros_like(c), np.full(c.shape, np.nan)
        for n in range(1, 500):
            z = np.where(np.isnan(wanted), z * z + c, 0)
            escaped = abs(z) > 256
            wanted[escaped] = n + 1 - np.log2(np.log2(abs(z[escaped])))
        quick = wanted < 30
        self.assertGreater(quick.sum(), 2000)
        np.testing.assert_allclose(got[quick], wanted[quick], atol=0.01)
        self.assertGreater(np.mean(got[np.isnan(wanted)] == 60000), 0.99)

    def test_the_default_picture(self) -> None:
        self.assertNotIn("blocky", self.call("mandelbrot --out m.png").stderr)
        with Image.open("m.png") as picture:
            self.assertEqual(picture.size, (1024, 1024))
            pixels = np.asarray(picture)
        area = np.mean(pixels.max(axis=2) == 0) * 9
        self.assertAlmostEqual(area, 1.5066, delta=0.02)

    def test_a_deep_zoom_is_noted_and_mistakes_refused(self) -> None:
        self.assertIn("blocky", self.call("mandelbrot --size 8x8 --zoom 1e9 --out m.npy").stderr)
        self.refused("mandelbrot", 2, "--out")
        self.refused("mandelbrot --zoom 0 --out m.png", 2, "--zoom 0")
        self.refused("mandelbrot --center 1 --out m.png", 2, "X,Y")
        self.refused("mandelbrot --size 100 --out m.png", 2, "WxH")
