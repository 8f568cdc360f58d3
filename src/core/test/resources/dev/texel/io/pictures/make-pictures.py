"""Writes the BMP, GIF and WebP files of this folder, and what Pillow shows for each. Needs numpy and pillow.

shown.csv has the size and a CRC-32 of the RGBA. A lossy WebP has a PNG of the same name instead.
"""
import io
import os
import pathlib
import struct
import zlib

import numpy as np
from PIL import Image, ImageCms, ImageOps

os.chdir(pathlib.Path(__file__).parent)
random = np.random.default_rng(1)
photo = Image.fromarray(random.integers(0, 256, (3, 4, 3), "u1")).resize((23, 18), Image.BICUBIC)
opacity = Image.fromarray(random.integers(1, 256, (3, 4), "u1")).resize(photo.size, Image.BILINEAR)
glass = Image.merge("RGBA", [*photo.split(), opacity])
profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
profile = profile[:24] + bytes(12) + profile[36:]  # without today's date
turned = Image.Exif()
turned.update({274: 6, 271: "Canon", 282: 300, 283: 150, 296: 2})
rows = []


def shown(name):
    return ImageOps.exif_transpose(Image.open(name)).convert("RGBA")


def record(name, picture=None):
    picture = picture or shown(name)
    rows.append("%s,%d x %d,%08x\n" % (name, *picture.size, zlib.crc32(picture.tobytes())))


def save(name, image, **options):
    image.save(name, **options)
    record(name)


def bmp(name, size, bits, compression, rest, pixels, version=40, expected=None, after=b""):
    info = struct.pack("<IiiHHIIiiII", version, *size, 1, bits, compression, len(pixels), 0, 0, 0, 0) + rest
    start = 14 + len(info)
    pathlib.Path(name).write_bytes(b"BM" + struct.pack("<III", start + len(pixels), 0, start) + info + pixels + after)
    record(name, expected)


save("colour.bmp", photo, dpi=(300, 150))
save("grey.bmp", photo.convert("L"))
save("palette.bmp", photo.quantize(7))
save("1-bit.bmp", photo.convert("1"))
bgra = glass.tobytes("raw", "BGRA")
version5 = struct.pack("<5I52xIII", 0xFF0000, 0xFF00, 0xFF, 0xFF000000, 0x4D424544, 124 + len(bgra), len(profile), 0)
bmp("top-down-alpha.bmp", (23, -18), 32, 3, version5, bgra, 124, after=profile)
bmp("runs.bmp", (6, 2), 8, 1, bytes(range(256)) * 4, bytes([6, 1, 0, 0, 2, 9, 0, 4, 3, 4, 5, 6, 0, 1]))
# Pillow does not read this one, whose four bits to a channel are 17 levels each.
masks = struct.pack("<4I", 0xF00, 0xF0, 0xF, 0xF000)
bmp("4444.bmp", (2, 1), 16, 3, masks, struct.pack("<2H", 0x4123, 0xF0F8), 56,
    Image.frombytes("RGBA", (2, 1), bytes(17 * level for level in (1, 2, 3, 4, 0, 15, 8, 15))))

save("interlaced.gif", photo.quantize(20), interlace=True, comment="by hand")
save("transparent.gif", photo.quantize(4), transparency=2)
save("animated.gif", photo.quantize(4), save_all=True, append_images=[photo.rotate(180).quantize(4)])
inset = bytearray(pathlib.Path("transparent.gif").read_bytes())
inset[6:10] = struct.pack("<HH", 30, 20)
place = inset.index(b",\0\0\0\0")
inset[place + 1:place + 5] = struct.pack("<HH", 4, 1)
pathlib.Path("inset.gif").write_bytes(inset)
record("inset.gif")

save("lossless.webp", photo, lossless=True)
save("flat.webp", Image.new("RGB", (500, 400), "teal"), lossless=True)
save("turned-alpha.webp", glass, lossless=True, exif=turned, icc_profile=profile)
save("animated.webp", glass, lossless=True, save_all=True, append_images=[glass.rotate(180)])
pathlib.Path("shown.csv").write_text("".join(rows))

# TwelveMonkeys spreads colour and smooths blocks otherwise than libwebp. One hue and quality 100 need neither.
grey = photo.convert("L")
grey.save("lossy.webp", quality=100)
Image.new("RGB", photo.size, (200, 90, 30)).save("lossy-orange.webp", quality=100)
Image.merge("RGBA", [grey, grey, grey, opacity]).save("lossy-alpha.webp", quality=100)
lossy = pathlib.Path("lossy.webp").read_bytes()[12:]
for prediction in range(4):
    plane = bytes([prediction << 2]) + random.bytes(23 * 18)
    chunks = b"VP8X" + struct.pack("<II", 10, 0x10) + bytes([22, 0, 0, 17, 0, 0])
    chunks += b"ALPH" + struct.pack("<I", len(plane)) + plane + b"\0" + lossy
    pathlib.Path("lossy-raw-%d.webp" % prediction).write_bytes(b"RIFF" + struct.pack("<I", 4 + len(chunks)) + b"WEBP" + chunks)
for name in pathlib.Path().glob("lossy*.webp"):
    shown(name).save(name.with_suffix(".png"))

# A camera's file. Its maker's note is Canon's kind, whose offsets count from the start of the block.
def directory(entries, following=0):
    return struct.pack("<H", len(entries)) + b"".join(struct.pack("<HHII", *it) for it in entries) + struct.pack("<I", following)


thumbnail = io.BytesIO()
photo.resize((8, 6)).save(thumbnail, "JPEG", comment="uncropped")
parts = {
    8: directory([(271, 2, 6, 400), (274, 3, 1, 6), (282, 5, 1, 410), (283, 5, 1, 418), (34665, 4, 1, 100), (34853, 4, 1, 170)], 220),
    100: directory([(36867, 2, 20, 430), (37500, 7, 40, 260), (40962, 3, 1, 23), (40963, 3, 1, 18)]),
    170: directory([(1, 2, 2, ord("N")), (2, 5, 3, 450)]),
    220: directory([(513, 4, 1, 480), (514, 4, 1, len(thumbnail.getvalue()))]),
    260: directory([(9, 2, 8, 280)]), 280: b"Jo Owns\0", 400: b"Canon\0", 410: struct.pack("<4I", 300, 1, 150, 1),
    430: b"2020:01:01 10:00:00\0", 450: struct.pack("<6I", 51, 1, 30, 1, 0, 1), 480: thumbnail.getvalue(),
}
block = b"II*\0\10\0\0\0"
for position, part in parts.items():
    block = block.ljust(position, b"\0") + part
photo.save("camera.jpg", exif=b"Exif\0\0" + block, subsampling="4:2:2")
