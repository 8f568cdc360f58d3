"""Python's OpenCV on the CPU, which is newer than its Java binding. Prints work,implementation,median_ms for the works named."""
import os
import statistics
import sys
import time

try:
    import cv2
    import numpy as np
except ImportError as missing:
    print(f"Python's OpenCV is left out: {missing}", file=sys.stderr)
    sys.exit()

SIDE = 4096
CORES = os.cpu_count()
WORKS = {
    "rotate-f32-4096": (np.float32, 1, CORES),
    "rotate-rgba8-4096": (np.uint8, 4, CORES),
    "rotate-f32-4096-one-thread": (np.float32, 1, 1),
    "rotate-rgba8-4096-one-thread": (np.uint8, 4, 1),
}


def rotation_ms(component, channels, threads):
    cv2.setNumThreads(threads)
    source = (256 * np.random.default_rng(1).random((SIDE, SIDE, channels), dtype="f")).astype(component)
    out = np.empty_like(source)
    turn = cv2.getRotationMatrix2D(((SIDE - 1) / 2,) * 2, 30, 1)
    times = []
    for _ in range(25):
        start = time.perf_counter()
        cv2.warpAffine(source, turn, (SIDE, SIDE), dst=out)
        times.append(time.perf_counter() - start)
    return statistics.median(times[4:]) * 1e3


for work, settings in WORKS.items():
    if work in sys.argv[1:]:
        print(f"{work},opencv-{cv2.__version__}-py,{rotation_ms(*settings):.6f}", flush=True)
