"""Reads an SVG of `orrery plot` as a person does: through its ticks and their labels."""

import csv
import itertools
import xml.etree.ElementTree as ElementTree
from collections.abc import Iterable, Sequence

import numpy as np
from harness import Case

SVG = "{http://www.w3.org/2000/svg}"
Element = ElementTree.Element


def save(name: str, header: str, rows: Iterable[Sequence[object]]) -> None:
    with open(name, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(","), *rows])


def save_sweep(name: str, parameters: dict[str, Sequence[object]], results: np.ndarray) -> None:
    """A factorial sweep's final rows. The results' last axis is the seed."""
    sets = itertools.product(*parameters.values(), range(1, results.shape[-1] + 1))
    rows = [
        (run, seed, *values, 50, result, "00ff")
        for run, ((*values, seed), result) in enumerate(zip(sets, results.ravel(), strict=True))
    ]
    save(name, f"run,seed,{','.join(parameters)},step,size,hash", rows)


def corners(element: Element) -> np.ndarray:
    return np.array([pair.split(",") for pair in element.attrib["points"].split()], float)


def centre(marker: Element) -> np.ndarray:
    if marker.tag == SVG + "circle":
        return np.array([marker.attrib["cx"], marker.attrib["cy"]], float)
    return corners(marker).mean(axis=0)


def box(rect: Element) -> np.ndarray:
    return np.array([rect.attrib[name] for name in ("x", "y", "width", "height")], float)


def rgb(colour: str) -> np.ndarray:
    return np.array(list(bytes.fromhex(colour[1:])))


def having(parent: Element, role: str) -> list[Element]:
    return [element for element in parent.iter() if element.get("class") == role]


def number(label: str) -> float:
    return float(label.replace(",", "").replace("\N{MINUS SIGN}", "-"))


class Figure:
    def __init__(self, name: str) -> None:
        self.root = ElementTree.parse(name).getroot()

    def texts(self, role: str) -> list[str]:
        return [element.text or "" for element in having(self.root, role)]

    @property
    def caption(self) -> str:
        return " ".join(self.texts("caption"))

    def groups(self, role: str = "series") -> dict[str, Element]:
        return {group[0].text or "": group for group in having(self.root, role)}

    def ticks(self, axis: str) -> dict[str, float]:
        """Each label's place along x-axis, y-axis or color-bar."""
        (group,) = having(self.root, axis)
        places = [corners(tick)[0, int(axis != "x-axis")] for tick in having(group, "major")]
        return dict(zip((text.text or "" for text in having(group, "tick")), places, strict=True))

    def read(self, axis: str, places: np.ndarray, log: bool = False) -> np.ndarray:
        ticks = self.ticks(axis)
        values = np.array([number(label) for label in ticks])
        values = np.log10(values) if log else values
        line = np.polynomial.Polynomial.fit(list(ticks.values()), values, 1)
        np.testing.assert_allclose(line(np.array(list(ticks.values()))), values, atol=np.ptp(values) / 5000)
        return 10 ** line(places) if log else line(places)

    def values(self, points: np.ndarray, log: str = "") -> tuple[np.ndarray, np.ndarray]:
        return self.read("x-axis", points[:, 0], "x" in log), self.read("y-axis", points[:, 1], "y" in log)

    def line(self, series: str, log: str = "") -> tuple[np.ndarray, np.ndarray]:
        (line,) = having(self.groups()[series], "line")
        return self.values(corners(line), log)

    def band(self, series: str) -> tuple[np.ndarray, np.ndarray]:
        """Its lower and upper edges."""
        (band,) = having(self.groups("band")[series], "spread")
        high, low = self.values(corners(band))[1].reshape(2, -1)
        return low[::-1], high

    def markers(self, series: str) -> np.ndarray:
        return np.array([centre(marker) for marker in having(self.groups()[series], "point")])

    def shade(self, colour: str, log: bool = False) -> float:
        """The value beside the nearest colour of the bar."""
        steps = having(self.root, "color-bar")[0].findall(SVG + "rect")
        _, y, _, height = box(min(steps, key=lambda step: abs(rgb(step.attrib["fill"]) - rgb(colour)).sum()))
        return float(self.read("color-bar", np.array(y + height / 2), log))


class PlotCase(Case):
    def plot(self, line: str) -> Figure:
        self.notes = self.call(f"plot {line} --out figure.svg").stderr
        figure = Figure("figure.svg")
        size = np.array([figure.root.attrib["width"], figure.root.attrib["height"]], float)
        shapes = [corners(element) for element in figure.root.iter() if "points" in element.attrib]
        points = np.concatenate(shapes)
        self.assertTrue(((points >= 0) & (points <= size)).all(), "a mark is off the page")
        return figure

    def assert_near(self, got: np.ndarray, wanted: object, span: float) -> None:
        """To about a tenth of a pixel, on an axis that spans so much."""
        np.testing.assert_allclose(got, np.asarray(wanted, float), rtol=0, atol=span / 3000)
