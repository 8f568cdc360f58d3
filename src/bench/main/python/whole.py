"""Whole jobs, from file to file, as a Python user would write them: whole.py shear|shrink IN OUT, or store IN OUT LIKE."""
import os
import sys
from concurrent.futures import ThreadPoolExecutor


def shear(source, target):
    import cupy
    import tifffile
    from cupyx.scipy import ndimage

    stack = cupy.asarray(tifffile.imread(source))
    matrix = cupy.asarray([[1, 0, 0], [-1.7, 1, 0], [0, 0, 1.0]])
    tifffile.imwrite(target, ndimage.affine_transform(stack, matrix, output_shape=(800, 1871, 2048), order=1).get())


def shrink(source, target):
    import cv2

    def one(name):
        small = cv2.resize(cv2.imread(f"{source}/{name}"), (1000, 750), interpolation=cv2.INTER_AREA)
        cv2.imwrite(f"{target}/{name}", small)

    os.mkdir(target)
    list(ThreadPoolExecutor(len(os.sched_getaffinity(0))).map(one, os.listdir(source)))


def store(source, target, like):
    """Writes an array with the chunks, shards and codecs of another store's first level."""
    import tifffile
    import zarr

    threads = len(os.sched_getaffinity(0))
    zarr.config.set({"threading.max_workers": threads})
    stack = tifffile.memmap(source, mode="r")
    model = zarr.open_array(f"{like}/0", mode="r")
    array = zarr.from_array(target, data=model, write_data=False)
    depth, height, _ = model.shards or model.chunks

    def one(corner):
        part = slice(corner[0], corner[0] + depth), slice(corner[1], corner[1] + height)
        array[part] = stack[part]

    corners = [(z, y) for z in range(0, stack.shape[0], depth) for y in range(0, stack.shape[1], height)]
    list(ThreadPoolExecutor(threads).map(one, corners))


{"shear": shear, "shrink": shrink, "store": store}[sys.argv[1]](*sys.argv[2:])
