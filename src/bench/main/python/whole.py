"""Whole jobs, from file to file, as a Python user would write them: whole.py shear|shrink IN OUT."""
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


{"shear": shear, "shrink": shrink}[sys.argv[1]](*sys.argv[2:])
