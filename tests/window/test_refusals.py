"""What `orrery view` says where it opens no window. These need no X server."""

import os
import subprocess

from harness import GLIDER, ORRERY, Case, write

NO_DISPLAY = {
    name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")
}
# Not a display's name, so nothing is connected to.
DEAD_DISPLAY = NO_DISPLAY | {
    "DISPLAY": "none",
    "SDL_VIDEO_DRIVER": "x11,offscreen",
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
}


class Refusals(Case):
    def setUp(self) -> None:
        super().setUp()
        write("glider.rle", GLIDER)

    def test_no_display(self) -> None:
        self.refused("view glider.rle", 1, "no display", "`orrery run`", env=NO_DISPLAY)
        self.refused("view glider.rle", 1, "DISPLAY=none", "`orrery run`", env=DEAD_DISPLAY)

    def test_no_sdl(self) -> None:
        lacking = DEAD_DISPLAY | {"ORRERY_SDL3": "./gone.so"}
        self.refused("view glider.rle", 1, "SDL3", "gone.so", "`orrery run`", env=lacking)
        self.refused("view glider.rle", 1, "lacks SDL_", env=lacking | {"ORRERY_SDL3": "libm.so.6"})

    def test_the_program_links_no_window_system(self) -> None:
        libraries = subprocess.check_output(["ldd", ORRERY], text=True)
        self.assertIn("wgpu", libraries)
        self.assertNotRegex(libraries, "SDL|X11|xcb|wayland")

    def test_a_wrong_call_comes_before_the_display(self) -> None:
        for line, part in [
            ("", "needs WHAT"),
            ("lief", "`life`"),
            ("life --set widht=3", "`width`"),
            ("life --set rule=B9", "B9"),
            ("life --speed 0", "--speed 0"),
            ("life --speed fast", "max"),
            ("life --size 640", "two sides"),
            ("life --size 9000x10", "8192"),
            ("life --steps -1", "--steps -1"),
        ]:
            with self.subTest(line):
                self.refused(f"view {line}", 2, part, env=NO_DISPLAY)

    def test_a_bad_file_comes_before_the_display(self) -> None:
        write("bad.rle", "x = 3, y = 3\nbo$2b%!\n")
        with open("cut.png", "wb") as file:
            file.write(b"\x89PNG\r\n\x1a\n\0\0")
        for name in "bad.rle", "cut.png", "gone.wgsl":
            with self.subTest(name):
                self.refused(f"view {name}", 1, name, env=NO_DISPLAY)
