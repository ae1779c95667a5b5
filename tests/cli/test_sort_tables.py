"""orrery sort on tables, against Python's csv and decimal."""

import csv
import os
import random
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal, InvalidOperation
from pathlib import Path
from shlex import quote

import numpy as np
from PIL import Image, ImageColor

from harness import HANG, HERE, Case, command, write

PRICES = (HERE / "../../examples/prices.csv").resolve()
PUBLISHED = (HERE / "../../../shared/data/csv").resolve()


def value_of(cell: str) -> Decimal | None:
    """An ISO date sorts as its digits do."""
    if cell in ("", "#N/A"):
        return None
    return Decimal(cell.replace("-", "") if cell.count("-") == 2 else cell)


def order_of(cells: list[str], descending: bool) -> list[int]:
    values = dict(enumerate(map(value_of, cells)))
    known = {row: value for row, value in values.items() if value is not None}
    missing = [row for row in values if row not in known]
    return sorted(known, key=known.__getitem__, reverse=descending) + missing


class Sorting(Case):
    def names(self, line: str) -> str:
        rows = self.call(f"sort {line}").stdout.splitlines()[1:]
        return "".join(row[0] for row in rows)

    def test_a_first_row_of_data_is_noted(self) -> None:
        write("bare.csv", "a,30\nb,10\n")
        self.assertIn("add a header", self.call("sort bare.csv --by 2 --top 0").stderr)
        self.assertEqual(self.call("sort bare.csv --by 30 --top 0").stderr, "")

    def test_bars_of_another_column_are_named_by_the_key(self) -> None:
        write("years.csv", "year,temp\n2001,3\n2000,5\n")
        self.call("sort years.csv --by year --height temp --chart plain.png")
        self.call("sort years.csv --by year --height temp --chart named.png --label year")
        self.assertEqual(Path("plain.png").read_bytes(), Path("named.png").read_bytes())

    def test_prices_become_bars_in_their_own_colours(self) -> None:
        done = self.call(f"sort {quote(str(PRICES))} --by price --chart shelf.png --color color")
        lines = PRICES.read_text().splitlines()
        self.assertEqual(done.stdout.splitlines(), [lines[i] for i in (0, 1, 5, 4, 6, 3, 2)])
        with Image.open("shelf.png") as picture:
            pixels = np.asarray(picture.convert("RGB"))
        lefts, scales = [], []
        for _, price, color in csv.reader(done.stdout.splitlines()[1:]):
            ys, xs = np.nonzero((pixels == ImageColor.getrgb(color)).all(axis=2))
            lefts.append(xs.min())
            scales.append(np.ptp(ys) / float(price))
        self.assertEqual(lefts, sorted(lefts))
        np.testing.assert_allclose(scales, scales[-1], rtol=0.02)

    def test_nan_comes_last_in_both_directions(self) -> None:
        write("t.csv", "name,n\na,2\nb,NaN\nc,-1\nd,inf\ne,-NaN\nf,0\n")
        self.assertEqual(self.names("t.csv --by n"), "cfadbe")
        self.assertEqual(self.names("t.csv --by n --descending"), "dafcbe")

    def test_minus_zero_is_zero(self) -> None:
        write("t.csv", "name,n\na,0\nb,-0\nc,0\nd,-1\n")
        self.assertEqual(self.names("t.csv --by n"), "dabc")

    def test_long_numbers_sort_exactly(self) -> None:
        chance = random.Random(1)
        bases = (2**24, 2**53, 2**64, 10**45, -(10**45))
        cells = [
            f"{chance.choice(bases) + chance.randrange(3)}.{chance.randrange(100):02}"
            for _ in range(20000)
        ]
        write("t.csv", "\n".join(["n", *cells]))
        self.call("sort t.csv --by n --descending --baseline --order order.npy --out sorted.csv")
        self.assertEqual(np.load("order.npy").tolist(), order_of(cells, descending=True))

    def test_a_spreadsheet_gets_its_own_bytes_back(self) -> None:
        mark, header = b"\xef\xbb\xbf", b"Tag;Preis\r\n"
        rows = [b"02.01.2024;1.234\r\n", b'01.02.2024;"5"\r\n', b"03.01.2024;999\r\n"]
        Path("t.csv").write_bytes(mark + b"Liste\r\n\r\n" + header + b"".join(rows))
        self.refused("sort t.csv --by preis", 1, "t.csv", '"1.234" on line 4', "--decimal")
        line = "sort t.csv --by preis --decimal comma --top 2 --chart days.png --height tag"
        answer = self.answer(f"{line} --out t.csv")
        self.assertEqual((answer["column"], answer["rows"]), ("Preis", 3))
        self.assertEqual(Path("t.csv").read_bytes(), mark + header + rows[1] + rows[2])

    def test_a_header_alone_is_printed(self) -> None:
        write("t.csv", "name,n\n")
        self.assertEqual(self.call("sort t.csv --by n").stdout, "name,n\n")
        self.refused("sort t.csv --by n --chart c.png", 1, "no rows")

    @unittest.skipUnless(os.name == "posix", "needs /dev/stdin")
    def test_pipes_at_both_ends(self) -> None:
        pipe = subprocess.PIPE
        line = command("sort /dev/stdin --by n --descending --adapter cpu")
        with subprocess.Popen(line, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as child:
            assert child.stdin and child.stdout and child.stderr
            child.stdin.write("n,text\n" + "".join(f"{i},{'x' * 500}\n" for i in range(1000)))
            child.stdin.close()
            child.stdout.readline()
            self.assertTrue(child.stdout.readline().startswith("999,"))
            child.stdout.close()
            self.assertEqual((child.stderr.read(), child.wait(HANG)), ("", 0))

    def test_mistakes_are_named(self) -> None:
        write("t.csv", "item,price\nlamp,3\nrope,about 4\n")
        self.refused("sort t.csv --by price --chart c.png", 1, "t.csv", '"about 4" on line 3')
        self.refused("sort t.csv --by prize", 2, 'nearest is "price"')
        self.refused("sort t.csv", 2, "--by", "item, price")
        self.refused("sort t.csv --by price --label item", 2, "--chart")
        self.refused("sort t.csv --by price --chart c.gif", 2, ".png")
        self.refused("sort t.csv --by price --decimal dot", 2, "point or comma")
        self.refused("sort absent.csv --by price", 1, "absent.csv")
        np.save("a.npy", np.arange(3))
        self.refused("sort a.npy --by price", 2, "--by is for tables")

    @unittest.skipUnless(PUBLISHED.is_dir(), f"{PUBLISHED} is absent")
    def test_every_published_column_of_numbers_or_dates(self) -> None:
        expected: dict[str, list[str]] = {}
        for path in sorted(PUBLISHED.glob("*.csv")):
            header, *lines = path.read_text(encoding="utf-8").splitlines()
            for name, *cells in zip(*csv.reader([header, *lines])):
                descending = len(expected) % 2 == 1
                try:
                    order = order_of(cells, descending)
                except InvalidOperation:
                    continue
                line = f"sort {quote(str(path))} --by {quote(name)}{' --descending' * descending}"
                expected[line] = [header, *(lines[row] for row in order)]
        self.assertGreaterEqual(len(expected), 23)
        with ThreadPoolExecutor(2) as pool:
            results = pool.map(lambda line: self.call(line, encoding="utf-8"), expected)
            for (line, rows), done in zip(expected.items(), results):
                self.assertTrue(done.stdout.splitlines() == rows, line)
