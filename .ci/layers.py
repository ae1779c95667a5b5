"""Holds each #include and TypeScript import to the table of layers in docs/architecture.md.

Usage: layers.py [ROOT]. It prints a line for each violation, and then exits with 1.
"""

import posixpath
import re
import sys
from collections.abc import Iterator
from pathlib import Path

PUBLIC = "include/orrery/"
INCLUDE_PATH = ["include", "src", "apps", "apps/studio"]
KNOWS_WEBGPU = "src/gpu/"
STRANGERS = {"src/automata/", "src/model/", "src/imaging/", "src/paint/"}
# Public headers whose types an earlier layer needs. It still may not call their functions.
LENT = dict.fromkeys(["codecs.h", "frames.h"], "src/io/") | dict.fromkeys(
    ["array.h", "context.h", "interop.h", "surface.h"], "src/gpu/")

COMMENT_OR_STRING = re.compile(r"""/\*.*?\*/|//[^\n]*|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')""", re.S)
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<](.+)[">]', re.M)
IMPORT = re.compile(r"""\b(?:from|import|new (?:URL|Worker))\s*\(?\s*["'](\.[^"'?]*)""")
# A function at the start of a line, and whether its body follows.
FUNCTION = re.compile(r"^(?!static|typedef)(?:\w[^\n(;]*[ *])?(orr_\w+)\([^;{]*([;{])", re.M)
# Others may pass its handles along, and nothing more.
WEBGPU = re.compile(
    r"\b(?:webgpu|wgpu)\.h\b|\bwgpu[A-Z]\w*|\bnavigator\.gpu[?!]?\.|\bGPU\w+(?:Usage|Mode|Stage)\b"
    r"|\.create(?:Buffer|Texture|ShaderModule|CommandEncoder|BindGroup|\w+Pipeline\w*)\("
)


def layers_in(page: str) -> dict[str, int]:
    """Each folder's row in the first table."""
    table = re.search(r"(?:^\|.*\n)+", page, re.M)
    rows = table[0].splitlines() if table else []
    return {folder: number for number, row in enumerate(rows)
            for folder in re.findall(r"`([^`]+/)`", row.split("|")[1])}


def without_comments(text: str) -> str:
    return COMMENT_OR_STRING.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)


class Tree:
    def __init__(self, root: Path) -> None:
        self.rows = layers_in((root / "docs/architecture.md").read_text(encoding="utf-8"))
        self.root = root
        self.texts = {
            path.relative_to(root).as_posix(): without_comments(path.read_text(encoding="utf-8"))
            for top in ("include", "src", "apps")
            for path in sorted((root / top).rglob("*"))
            if path.suffix in {".c", ".h", ".ts"}
        }
        self.layers = {name: self.folder_of(name) for name in self.texts}
        # Where the two hosts each define a function, the earlier layer's counts.
        last_first = sorted(self.texts, key=lambda name: -self.rows.get(self.layers[name], 0))
        self.definers = {function: name for name in last_first if self.layers[name]
                         for function, end in FUNCTION.findall(self.texts[name]) if end == "{"}
        self.place_public_headers()

    def folder_of(self, name: str) -> str:
        return max((folder for folder in self.rows if name.startswith(folder)), key=len, default="")

    def place_public_headers(self) -> None:
        """A public header belongs to the first layer that defines one of its functions."""
        for name, text in self.texts.items():
            if name.startswith(PUBLIC):
                owners = [self.layers[self.definers[function]]
                          for function, _ in FUNCTION.findall(text) if function in self.definers]
                first = min(owners, key=self.rows.__getitem__, default=PUBLIC)
                self.layers[name] = LENT.get(name.removeprefix(PUBLIC), first)

    def uses(self, name: str) -> Iterator[tuple[int, str]]:
        """The offset of each include or import of a file of ours, and that file."""
        is_typescript = name.endswith(".ts")
        folders = [posixpath.dirname(name), *([] if is_typescript else INCLUDE_PATH)]
        for found in (IMPORT if is_typescript else INCLUDE).finditer(self.texts[name]):
            paths = (posixpath.normpath(posixpath.join(folder, found[1])) for folder in folders)
            used = next((path for path in paths if (self.root / path).is_file()), "")
            if used.endswith((".c", ".h", ".ts")):
                yield found.start(), used

    def beyond(self, used: str, seen: set[str]) -> Iterator[str]:
        """A public header with no functions has no layer, and stands for those that it includes."""
        if self.layers.get(used) != PUBLIC:
            yield used
        elif used not in seen:
            seen.add(used)
            for _, further in self.uses(used):
                yield from self.beyond(further, seen)

    def objection(self, name: str, used: str) -> str:
        ours, theirs = self.layers[name], self.layers.get(used)
        if not theirs:
            return f"uses {used}, which is in no layer"
        if self.rows[theirs] > self.rows[ours]:
            return f"uses {used}, but {theirs} comes after {ours}"
        if ours != theirs and {ours, theirs} <= STRANGERS:
            return f"uses {used}, but {ours} and {theirs} do not use one another"
        return ""

    def faults_of(self, name: str) -> Iterator[tuple[int, str]]:
        if not self.layers[name]:
            yield 0, "is in no layer: give its folder a row in docs/architecture.md"
            return
        for offset, used in self.uses(name):
            if name.startswith(PUBLIC) and not used.startswith(PUBLIC):
                yield offset, f"is public, and uses {used}, which is not"
            elif used.endswith(".c"):
                yield offset, f"uses {used}, which is not a header"
            elif self.layers[name] != PUBLIC:
                objections = (self.objection(name, each) for each in self.beyond(used, set()))
                if objection := next(filter(None, objections), ""):
                    yield offset, objection
        if name.endswith(".c"):
            for found in re.finditer(r"\borr_\w+(?=\()", self.texts[name]):
                if objection := self.objection(name, self.definers.get(found[0], name)):
                    yield found.start(), f"calling {found[0]} {objection}"
        if not name.startswith(KNOWS_WEBGPU):
            for found in WEBGPU.finditer(self.texts[name]):
                yield found.start(), f"has `{found[0]}`, but only {KNOWS_WEBGPU} knows WebGPU"

    def violations(self) -> Iterator[str]:
        for folder in sorted(({PUBLIC, KNOWS_WEBGPU} | STRANGERS) - self.rows.keys()):
            yield f"docs/architecture.md: the table of layers has no row for {folder}"
        for name, text in self.texts.items():
            for offset, fault in self.faults_of(name):
                line = text.count("\n", 0, offset) + 1
                yield f"{name}:{line}: {fault}"


if __name__ == "__main__":
    violations = list(Tree(Path(sys.argv[1] if len(sys.argv) > 1 else ".")).violations())
    sys.exit("\n".join(violations) or None)
