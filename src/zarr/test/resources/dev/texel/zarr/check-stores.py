"""Reads Texel's stores in the folder argv[1] with zarr-python, and checks them against the .npy files beside them."""
import sys
from pathlib import Path

import numpy as np
import zarr


def halved(array, shape):
    mean = array.astype("f8")
    for axis, length in enumerate(shape):
        if length < mean.shape[axis]:
            first = np.arange(length) * 2
            mean = (mean.take(first, axis) + mean.take(np.minimum(first + 1, mean.shape[axis] - 1), axis)) / 2
    return mean


for path in sorted(Path(sys.argv[1]).glob("*.zarr")):
    root = zarr.open_group(path, mode="r")
    version = "0.5" if root.metadata.zarr_format == 3 else "0.4"
    ome = lambda group: group.attrs["ome"] if version == "0.5" else group.attrs
    several = "bioformats2raw.layout" in ome(root)
    images = [root[name] for name in ome(root["OME"])["series"]] if several else [root]
    expected = np.load(path.with_suffix(".npy"))
    assert len(images) == (len(expected) if several else 1)
    for image, pixels in zip(images, expected if several else [expected]):
        (pyramid,) = ome(image)["multiscales"]
        assert (ome(image) if version == "0.5" else pyramid)["version"] == version
        names = tuple(axis["name"] for axis in pyramid["axes"])
        levels = [image[dataset["path"]] for dataset in pyramid["datasets"]]
        assert levels[0].dtype == pixels.dtype, path
        np.testing.assert_array_equal(levels[0][...], pixels, str(path))
        assert version == "0.4" or all(level.shards and level.metadata.dimension_names == names for level in levels)
        for larger, smaller in zip(levels, levels[1:]):
            # A mean is rounded once, to the nearest number of the type.
            exact = halved(larger[...], smaller.shape)
            step = np.abs(np.spacing(smaller[...])) if smaller.dtype.kind == "f" else 1
            assert np.all(np.abs(smaller[...] - exact) <= step * 0.500001), path
    print(path.stem, version, *(f"{axis['name']}:{axis['type']}:{axis.get('unit', '')}" for axis in pyramid["axes"]),
          *(level.shape for level in levels),
          *(step[step["type"]] for dataset in pyramid["datasets"] for step in dataset["coordinateTransformations"]),
          *(f"{channel['label']}:{channel['color']}" for channel in ome(image)["omero"]["channels"]))
