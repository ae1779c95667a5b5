"""orrery sort on .npy files, against NumPy's stable sort."""

import numpy as np

from harness import Case


def stable_order(array, descending):
    if not descending:
        return np.argsort(array, kind="stable")
    return np.argsort(-array if array.dtype.kind == "f" else ~array, kind="stable")


def with_ties(dtype, *shape):
    """Drawn from a few random bit patterns and the type's extremes."""
    random, dtype = np.random.default_rng(1), np.dtype(dtype)
    if dtype == bool:
        return random.random(shape) < 0.5
    if dtype.kind == "f":
        special = np.array([0.0, -0.0, np.inf, -np.inf, np.nan, -np.nan], dtype)
    else:
        special = np.array([np.iinfo(dtype).min, np.iinfo(dtype).max], dtype)
    # Their neighbours in bits are subnormals, signalling NaNs and integers that no double parts.
    neighbours = (special.view(f"u{dtype.itemsize}") ^ 1).view(dtype)
    drawn = np.frombuffer(random.bytes(40 * dtype.itemsize), dtype)
    return random.choice(np.concatenate([special, neighbours, drawn]), shape)


class Sorting(Case):
    def check(self, array, options=""):
        np.save("in.npy", array)
        self.call(f"sort in.npy --out out.npy --order order.npy {options}")
        order = stable_order(array, "--descending" in options)
        np.testing.assert_array_equal(np.load("order.npy"), order.astype(np.int64), strict=True)
        got, wanted = np.load("out.npy"), np.take_along_axis(array, order, -1)
        self.assertEqual((got.dtype, got.shape), (wanted.dtype, wanted.shape))
        self.assertEqual(got.tobytes(), wanted.tobytes())
        return order.tolist()

    def test_every_real_type_keeps_its_bits(self):
        for dtype in "? u1 u2 u4 u8 i1 i2 i4 i8 f2 f4 f8".split():
            with self.subTest(dtype):
                self.check(with_ties(dtype, 200))

    def test_descending_is_stable(self):
        for dtype in "u1 i8 f2".split():
            with self.subTest(dtype):
                self.check(with_ties(dtype, 200), "--descending")

    def test_nan_comes_last_both_ways(self):
        array = np.float32([2, np.nan, -1, np.inf, -np.nan, 0])
        self.assertEqual(self.check(array), [2, 5, 0, 3, 1, 4])
        self.assertEqual(self.check(array, "--descending"), [3, 0, 5, 2, 1, 4])

    def test_negative_zero_equals_zero(self):
        self.assertEqual(self.check(np.float32([0, -0.0, 0, -1])), [3, 0, 1, 2])

    def test_rows_are_sorted_alone(self):
        self.check(np.asfortranarray(with_ties("i2", 3, 4, 50)))
        self.check(with_ties("f4", 3, 9000), "--baseline")

    def test_empty_arrays(self):
        for shape in (0,), (0, 3), (3, 0):
            self.check(np.zeros(shape, np.float16))

    def test_top_keeps_the_start_of_each_row(self):
        np.save("in.npy", np.int16([[3, 9, 5], [8, 1, 2]]))
        answer = self.answer("sort in.npy --descending --top 2 --out in.npy")
        self.assertEqual((answer["type"], answer["shape"]), ("int16", [2, 2]))
        self.assertEqual(np.load("in.npy").tolist(), [[9, 5], [8, 2]])

    def test_refusals(self):
        np.save("complex.npy", [1j])
        np.save("scalar.npy", 1)
        np.save("in.npy", [1])
        self.refused("sort complex.npy --out out.npy", 1, "complex.npy", "no order")
        self.refused("sort scalar.npy --out out.npy", 1, "scalar.npy", "single number")
        self.refused("sort in.npy", 2, "--out")
        self.refused("sort in.npy --out out.npy --order out.npy", 2, "twice")
        self.refused("sort in.npy --out out.npy --order order.csv", 2, "order.csv", ".npy")
