"""Writes this folder's files with other people's encoders, and checksums of the samples as other readers see them.

Usage: python make-fixtures.py SAMPLES. Needs numpy, scipy, pillow, tifffile, imagecodecs, ImageMagick and libtiff's tiffcp.
"""
import os
import pathlib
import subprocess
import sys
import zlib

import imagecodecs
import numpy as np
import scipy.io
import scipy.sparse
import tifffile
from PIL import Image, ImageOps

samples = pathlib.Path(sys.argv[1]).resolve()
os.chdir(pathlib.Path(__file__).parent)
random = np.random.default_rng(1)
fixtures = []


def row(name, array, axes=2):
    """The name, the size with x first, the format, and a CRC-32 of the little-endian values in row-major order."""
    channels = "x%d" % array.shape[axes] if array.ndim > axes else ""
    size = " x ".join(str(length) for length in reversed(array.shape[:axes]))
    crc = zlib.crc32(array.astype(array.dtype.newbyteorder("<")).tobytes())
    return "%s,%s,%s%s,%08x\n" % (name, size, array.dtype.name, channels, crc)


def noise(dtype, *shape, below=None):
    if np.dtype(dtype).kind == "f":
        return (random.standard_normal(shape) * 100).astype(dtype)
    limits = np.iinfo(dtype)
    return random.integers(limits.min, below or limits.max, shape, dtype)


def tiff(name, stored, expected=None, axes=2, **options):
    tifffile.imwrite(name, stored, **{"metadata": None, "software": False, **options})
    fixtures.append(row(name, stored if expected is None else expected, axes))


def pillow(name, image, mode, **options):
    image.save(name, **options)
    fixtures.append(row(name, np.array(ImageOps.exif_transpose(Image.open(name)).convert(mode))))


def npy(name, array, axes):
    np.save(name, array)
    fixtures.append(row(name, array, axes))


tiff("lzw-long.tif", noise("u1", 100, 120, below=32), compression="lzw", rowsperstrip=100)
tiff("lzw-tiles-predictor.tif", noise("u2", 19, 21), compression="lzw", predictor=True, tile=(16, 16), byteorder=">")
tiff("float16-predictor.tif", noise("f2", 5, 7, 3), photometric="rgb", compression="zlib", predictor=True)
tiff("float32.tif", noise("f4", 5, 7), byteorder=">", rowsperstrip=2)
tiff("float64-big.tif", noise("f8", 5, 7, 4), photometric="rgb", compression="lzw", predictor=True, bigtiff=True)
tiff("int64.tif", noise("i8", 5, 7), compression="packbits")
planes = noise("i2", 2, 5, 7)
tiff("planes.tif", planes, np.moveaxis(planes, 0, 2), planarconfig="separate", compression="zlib", rowsperstrip=3)
twelve = noise("u2", 19, 21, 3, below=4096)
tiff("12-bit.tif", twelve, photometric="rgb", bitspersample=12)
subprocess.run("tiffcp -t -w 16 -l 16 -c zip -f lsb2msb 12-bit.tif 12-bit-tiles.tif".split(), check=True)
fixtures.append(row("12-bit-tiles.tif", twelve))
four = noise("u1", 5, 7, below=16)
tiff("4-bit-white-is-zero.tif", four, 255 - 17 * four, bitspersample=4, photometric="miniswhite")
tiff("empty-mask.tif", np.zeros((1000, 1000), "u1"), compression="zlib", rowsperstrip=1000)
tiff("pages.tif", noise("u2", 5, 5, 7), axes=3, compression="zlib")
tiff("imagej-one-directory.tif", noise("u2", 6, 5, 7), axes=3, imagej=True, truncate=True, metadata={"axes": "ZYX"})
ramp = np.arange(3 * 5 * 7, dtype="u2").reshape(3, 5, 7)
tiff("tifffile-one-directory.tif", ramp, axes=3, photometric="minisblack", truncate=True, metadata={})
tiff("metamorph.tif", ramp, axes=3, photometric="minisblack", truncate=True, metadata={}, extratags=[(33629, 5, 3, [1] * 6)])
pathlib.Path("metamorph.tif").write_bytes(pathlib.Path("metamorph.tif").read_bytes().replace(b"truncated", b" " * 9))
with tifffile.TiffWriter("preview.tif") as writer:
    full = noise("u1", 6, 8)
    writer.write(full[::2, ::2], subfiletype=1)
    writer.write(full)
    fixtures.append(row("preview.tif", full))
with tifffile.TiffWriter("unlike-pages.tif") as writer:
    writer.write(full)
    writer.write(full.T)
    fixtures.append(row("unlike-pages.tif", full))

photo = Image.fromarray(noise("u1", 3, 4, 3)).resize((24, 18), Image.BICUBIC)
turned = Image.Exif()
turned[274] = 6
pillow("fax.tif", photo.convert("1"), "L", compression="group4")
pillow("blank-fax.tif", Image.new("1", (2000, 500), 1), "L", compression="group4")
pillow("jpeg.tif", photo.convert("YCbCr"), "RGB", compression="jpeg")
pillow("palette.tif", photo.quantize(8), "RGB", compression="tiff_lzw")
pillow("cmyk.tif", photo.convert("CMYK"), "RGB", compression="tiff_lzw")
pillow("turned.tif", photo, "RGB", exif=turned)
pillow("turned.png", photo, "RGB", exif=turned)
pillow("palette-alpha.png", photo.quantize(4), "RGBA", transparency=bytes([0, 128]))
pillow("grey-key.png", photo.convert("L"), "LA", transparency=photo.convert("L").getpixel((0, 0)))
pillow("baseline.jpg", photo, "RGB")
pillow("progressive.jpg", photo, "RGB", progressive=True, exif=turned)
pillow("cmyk.jpg", photo.convert("CMYK"), "RGB")
npy("fortran-big-endian.npy", np.asfortranarray(noise("u2", 3, 5, 7, 3).astype(">u2")), 3)
npy("volume.npy", noise("f4", 2, 3, 5), 3)
npy("channels.npy", noise("i1", 2, 3, 4), 2)
pathlib.Path("fixtures.csv").write_text("".join(fixtures))

# These are tested for their warnings and refusals, so they have no checksums.
for name, axes, options in [
    ("imagej-channels.tif", "CYX", {"imagej": True}),
    ("imagej-times.tif", "TZYX", {"imagej": True}),
    ("imagej-rgb.tif", "ZYXS", {"imagej": True}),
    ("ome-channels.tif", "CYX", {"ome": True}),
    ("ome-times.tif", "TZYX", {"ome": True}),
    ("ome-rgb.tif", "ZYXS", {"ome": True}),
    ("tifffile-channels.tif", "CYX", {}),
    ("tifffile-times.tif", "TZYX", {}),
    ("tifffile-rgb.tif", "ZYXS", {}),
]:
    shape = [{"Y": 5, "X": 7, "S": 3}.get(axis, 2) for axis in axes]
    tifffile.imwrite(name, np.zeros(shape, "u1"), metadata={"axes": axes}, software=False, **options)
grey = "convert -size 16x16 xc:gray -depth 8 -compress jpeg "
subprocess.run((grey + "-type TrueColor -interlace plane jpeg-planes.tif").split(), check=True)
subprocess.run((grey + "-type GrayscaleAlpha jpeg-grey-alpha.tif").split(), check=True)


def describe(path):
    name = path.relative_to(samples).as_posix()
    if path.suffix == ".mtx":
        matrix = scipy.io.mmread(path)
        return row(name, (matrix.toarray() if scipy.sparse.issparse(matrix) else matrix).astype("f8") + 0.0)
    if path.suffix == ".cube":
        lines = [line.split() for line in path.read_text().splitlines() if line[:1] and line[0] in "-.0123456789"]
        return row(name, np.array(lines, "f8").astype("f4"), 1)
    if path.suffix == ".npy":
        return row(name, np.load(path))
    if path.suffix == ".png":
        return row(name, imagecodecs.png_decode(path.read_bytes()))
    if path.suffix == ".tif" and "palette" not in name:
        pages = [page.asarray() for page in tifffile.TiffFile(path).pages]
        return row(name, np.array(pages), 3) if len(pages) > 1 else row(name, pages[0])
    image = ImageOps.exif_transpose(Image.open(path))
    return row(name, np.array(image.convert("RGB") if image.mode == "P" else image))


kinds = ".png .jpg .pgm .ppm .tif .npy .cube .mtx".split()
rows = [describe(path) for path in sorted(samples.glob("*/*")) if path.suffix in kinds]
pathlib.Path("samples.csv").write_text("".join(rows))
