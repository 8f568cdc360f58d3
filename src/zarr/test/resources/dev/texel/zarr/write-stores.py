"""Writes stores with zarr-python into the folder argv[1], each beside a .npy file of what zarr-python reads from it.

A name ends with its axes. With a second argument, every combination of type and codec is written.
"""
import itertools
import sys
import warnings
from pathlib import Path

import numcodecs
import numpy as np
import zarr
from zarr.codecs import BloscCodec, BytesCodec, Crc32cCodec, GzipCodec, ShardingCodec, TransposeCodec, ZstdCodec

warnings.simplefilter("ignore")
folder = Path(sys.argv[1])
thorough = len(sys.argv) > 2
random = np.random.default_rng(1)
TYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "i8", "u8", "f2", "f4", "f8", "b1"]


def values(shape, dtype):
    """A ramp with noise in its first half, so that some streams pack and others do not."""
    count = int(np.prod(shape))
    numbers = np.arange(count) // 7 % 97 + random.integers(0, 1 << 15, count) * (np.arange(count) < count // 2)
    numbers[-count // 4:] = numbers[:-(-count // 4)]  # and a copy from far back
    return (numbers % 2 if dtype == "b1" else numbers).astype(dtype).reshape(shape)


def save(name, axes, array, data=None, part=...):
    array[part] = (values(array.shape, array.dtype.str.replace("|", "")) if data is None else data)[part]
    read = array[...]
    kind = {"b1": "u1", "u8": "i8"}.get(read.dtype.str[1:], read.dtype.str[1:])
    np.save(folder / f"{name}@{axes}.npy", np.ascontiguousarray(read.astype("<" + kind)))


def store(name, axes="ZYX", shape=(5, 23, 37), dtype="u2", chunks=(2, 16, 16), part=..., **options):
    save(name, axes, zarr.create_array(folder / f"{name}@{axes}.zarr", shape=shape, dtype=dtype, chunks=chunks, **options), part=part)


def some(*choices):
    """Every combination, or else enough of them that each choice comes up."""
    if thorough:
        return itertools.product(*choices)
    return [tuple(each[i % len(each)] for each in choices) for i in range(max(map(len, choices)))]


for dtype, version in itertools.product(TYPES, (2, 3)):
    store(f"type-{dtype}-v{version}", dtype=dtype, zarr_format=version, chunks=(5, 16, 37))

# Chunks with a last short block, with elements that do not fill a bit shuffle's bytes, and with nothing to gain.
SHAPES = [(3, 101, 331), (4, 96, 256), (1, 3, 5)]
for cname, shuffle in itertools.product(["lz4", "lz4hc", "zstd", "zlib", "blosclz"], (0, 1, 2)):
    for dtype, shape, block, level in some(["u2", "u1", "f4", "f8"], SHAPES, [0, 4096], [5, 9, 5, 0] if not thorough else [0, 5]):
        store(f"blosc-{cname}-{shuffle}-{dtype}-{shape[2]}-{block}-{level}", shape=shape, chunks=shape, dtype=dtype, zarr_format=2,
              compressors=numcodecs.Blosc(cname, level, shuffle, block))

for name, codec in [("none", None), ("zlib", numcodecs.Zlib()), ("gzip", numcodecs.GZip()), ("lz4", numcodecs.LZ4()),
                    ("zstd", numcodecs.Zstd(checksum=True))]:
    for order, dtype, separator in some("CF", [">u2", "<f4", ">f8"], "./"):
        store(f"v2-{name}-{order}-{dtype[1:]}-{ord(separator)}", zarr_format=2, compressors=codec, order=order, dtype=dtype,
              chunks=(3, 16, 37), chunk_key_encoding={"name": "v2", "separator": separator})
store("v2-filter", zarr_format=2, filters=[numcodecs.Shuffle(2)], compressors=numcodecs.Zlib())

PACKING = {"none": [], "gzip": [GzipCodec()], "checked": [ZstdCodec(), Crc32cCodec()], "twice": [GzipCodec(), ZstdCodec()],
           "blosc": [BloscCodec(cname="lz4", shuffle="bitshuffle")]}
for packing, order, endian, keys, separator in some(list(PACKING), [(2, 0, 1), (0, 1, 2), (1, 2, 0)], ["big", "little"],
                                                    ["default", "default", "v2", "v2"] if not thorough else ["default", "v2"], "./"):
    store(f"v3-{packing}-{order[0]}-{endian}-{keys}-{ord(separator)}", compressors=PACKING[packing], filters=[TransposeCodec(order=order)],
          serializer=BytesCodec(endian=endian), chunks=(3, 16, 20), chunk_key_encoding={"name": keys, "separator": separator})

HOLES = np.s_[1:3, 5:14, 20:]
for place, packing in itertools.product(["start", "end"], ["none", "blosc"]):
    shard = ShardingCodec(chunk_shape=(2, 4, 8), index_location=place, codecs=[TransposeCodec(order=(1, 2, 0)), BytesCodec(), *PACKING[packing]])
    store(f"shard-{place}-{packing}", chunks=(4, 16, 16), serializer=shard, compressors=None, fill_value=77, part=HOLES)
inner = ShardingCodec(chunk_shape=(1, 4, 4), index_codecs=[BytesCodec()])
store("shard-nested", chunks=(4, 16, 16), serializer=ShardingCodec(chunk_shape=(2, 8, 8), codecs=[inner]), compressors=None, part=HOLES)
store("shard-packed", chunks=(4, 16, 16), serializer=ShardingCodec(chunk_shape=(2, 8, 8)), compressors=[GzipCodec()], part=HOLES)
store("shard-turned", chunks=(4, 16, 8), filters=[TransposeCodec(order=(2, 0, 1))], serializer=ShardingCodec(chunk_shape=(4, 2, 4)), compressors=None)

for version, (dtype, fill) in itertools.product((2, 3), [("f4", np.nan), ("f8", -np.inf), ("f2", 1.5), ("i2", -3), ("i8", 2**62 + 1), ("b1", True)]):
    store(f"fill-{dtype}-v{version}", dtype=dtype, fill_value=fill, zarr_format=version, part=HOLES)
store("fill-none", fill_value=None, zarr_format=2, part=HOLES)

for axes in ["X", "YX", "XY", "YXS", "SYX", "XYZ", "YXC", "CZYX", "ZCYX", "TCZYX", "XYZCT", "PTZYXS"]:
    lengths = {"X": 19, "Y": 11, "Z": 5, "S": 3, "C": 5, "T": 2, "P": 2}
    store("axes", axes, [lengths[axis] for axis in axes], chunks=[-(-lengths[axis] * 2 // 3) for axis in axes])
