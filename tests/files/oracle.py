"""The other side of the file tests: Pillow, NumPy, zipfile and ffprobe, run in a test's folder."""

import itertools
import json
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
CHANNELS = {GREY: 1, RGB: 3, PALETTE: 1, GREY_ALPHA: 2, RGBA: 4}
DEPTHS = {GREY: (1, 2, 4, 8, 16), PALETTE: (1, 2, 4, 8)}
ADAM7 = [  # x, y, dx, dy
    (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)
]


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def png_file(width, height, depth, kind, interlaced, extra_chunks, rows):
    header = struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, interlaced)
    body = extra_chunks + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + body


def packed_rows(samples, depth, interlaced):
    passes = [samples[y::dy, x::dx] for x, y, dx, dy in ADAM7] if interlaced else [samples]
    rows = [row.reshape(-1, 1) for part in passes if part.size for row in part]
    shifts = np.arange(depth)[::-1]
    return b"".join(b"\0" + np.packbits(row >> shifts & 1).tobytes() for row in rows)


def save_expected(name, pixels, bits):
    """Four words (width, height, channels, bits), then the samples in the host's order."""
    height, width, channels = pixels.shape
    shape = np.array([width, height, channels, bits], np.uint32)
    Path(f"{name}.expected").write_bytes(shape.tobytes() + pixels.astype(f"u{bits // 8}").tobytes())


def make_png(name, kind, depth, interlaced, transparent, height, width):
    random = np.random.default_rng(name)
    samples = random.integers(0, 1 << depth, (height, width, CHANNELS[kind]))
    extra = chunk(b"gAMA", struct.pack(">I", 100000))
    bits = max(depth, 8)
    opaque = (1 << bits) - 1
    if kind == PALETTE:
        table = random.integers(0, 256, (1 << depth, 4), np.uint8)
        listed = len(table) // 2
        table[listed:, 3] = opaque
        extra += chunk(b"PLTE", table[:, :3].tobytes())
        extra += chunk(b"tRNS", table[:listed, 3].tobytes()) if transparent else b""
        pixels = table[samples[..., 0], : 3 + transparent]
    else:
        pixels = samples * (opaque // ((1 << depth) - 1))
        if transparent:
            extra += chunk(b"tRNS", samples[0, 0].astype(">u2").tobytes())
            pixels = np.dstack([pixels, (samples != samples[0, 0]).any(axis=2) * opaque])
    rows = packed_rows(samples, depth, interlaced)
    Path(f"{name}.png").write_bytes(png_file(width, height, depth, kind, interlaced, extra, rows))
    save_expected(name, pixels, bits)


def make_every_png():
    """Pillow writes neither interlaced nor 16-bit colour files, so these follow the standard."""
    names = itertools.count()
    for kind, interlaced, shape in itertools.product(CHANNELS, (0, 1), ((1, 1), (13, 17))):
        for depth in DEPTHS.get(kind, (8, 16)):
            for transparent in (False,) if kind in (GREY_ALPHA, RGBA) else (False, True):
                make_png(next(names), kind, depth, interlaced, transparent, *shape)


def make_hollow_png():
    side = 2**31 - 1
    Path("hollow.png").write_bytes(png_file(side, 64, 16, RGBA, 0, b"", b""))


def decode_pngs(folder):
    """The top 8 bits of each sample. Pillow mishandles tRNS keys, so those are left out."""
    for name, path in enumerate(sorted(Path(folder).glob("*.png"))):
        image = Image.open(path)
        depth, kind = path.read_bytes()[24:26]
        if kind == PALETTE:
            pixels = np.array(image.convert("RGBA" if "transparency" in image.info else "RGB"))
        elif (kind, depth) == (GREY, 16):
            pixels = np.array(image) >> 8
        else:
            pixels = np.array(image.convert({GREY: "L", GREY_ALPHA: "LA"}.get(kind, image.mode)))
        Path(f"{name}.png").write_bytes(path.read_bytes())
        save_expected(name, np.atleast_3d(pixels), 8)


def decode_frames(path):
    """Writes `rgb`, every frame as shown, and `facts`, a line about the file."""
    image = Image.open(path)
    frames, patches, delays = [], [], []
    for frame in ImageSequence.Iterator(image):
        left, top, right, bottom = frame.tile[0].extents
        patches.append(f"{right - left}x{bottom - top}+{left}+{top}")
        delays.append(frame.info.get("duration"))
        frames.append(frame.convert("RGB").tobytes())
    Path("rgb").write_bytes(b"".join(frames))
    Path("facts").write_text(
        f"size={image.width}x{image.height} mode={Image.open(path).mode} "
        f"loop={image.info.get('loop')} delays={delays} patches={' '.join(patches)}"
    )


def decode_mp4(path):
    """As decode_frames, with ffmpeg."""
    source = ["-loglevel", "error", "-i", f"file:{path}"]
    subprocess.check_call(["ffmpeg", *source, "-f", "rawvideo", "-pix_fmt", "rgb24", "-y", "rgb"])
    report = subprocess.check_output(["ffprobe", *source, "-show_streams", "-of", "json"])
    (stream,) = json.loads(report)["streams"]
    content = Path(path).read_bytes()
    Path("facts").write_text(
        "size={width}x{height} {codec_name} {pix_fmt} rate={r_frame_rate} ".format(**stream)
        + f"index_first={content.index(b'moov') < content.index(b'mdat')}"
    )


def make_npzs():
    ramp = (np.arange(100_003) % 251).astype(np.uint8)
    np.save("ramp.npy", ramp)
    np.savez("stored.npz", other=np.zeros(3), ramp=ramp)
    np.savez_compressed("deflated.npz", other=np.zeros(3), ramp=ramp)
    with zipfile.ZipFile("bzip2.npz", "w", zipfile.ZIP_BZIP2) as archive:
        archive.write("ramp.npy")


def unpack_npz(path):
    """Writes each array's bytes under its name, and the members' methods as `facts`."""
    with np.load(path) as arrays:
        for name, array in arrays.items():
            Path(name).write_bytes(array.tobytes())
        members = arrays.zip.infolist()
    Path("facts").write_text(
        " ".join(f"{m.filename}:{'deflated' if m.compress_type else 'stored'}" for m in members)
        + f" dates={ {m.date_time for m in members} }"
    )


def count_members(path):
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        sizes = [len(archive.read(member)) for member in (members[0], members[-1])]
    Path("facts").write_text(f"count={len(members)} first and last={sizes}")


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
