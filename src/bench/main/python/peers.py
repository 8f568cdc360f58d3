"""What a Python user would pick. Prints work,implementation,median_ms for the works named.

Data stays on the GPU. Times are by the wall clock around a synchronised call, so they include Python's overhead.
"""
import statistics
import sys
import time

import cupy as cp
import cupyx.scipy.ndimage as ndimage
import cupyx.scipy.sparse as sparse
import cupyx.scipy.sparse.linalg as solvers
import numpy as np
import torch
import torch.nn.functional as functional

ITERATIONS = 100


def wall_ms(run):
    times = []
    for _ in range(9):
        cp.cuda.Device().synchronize()
        start = time.perf_counter()
        run()
        cp.cuda.Device().synchronize()
        times.append(time.perf_counter() - start)
    return statistics.median(times[2:]) * 1e3


def affine(side, turn):
    rank = len(turn)
    source = cp.random.rand(*[side] * rank, dtype="f")
    out = cp.empty_like(source)
    centre = np.full(rank, (side - 1) / 2)
    matrix = np.eye(rank + 1, dtype="f")
    matrix[:-1, :-1] = turn
    matrix[:-1, -1] = centre - np.array(turn) @ centre
    matrix = cp.asarray(matrix)
    yield "cupy", min(
        wall_ms(lambda: ndimage.affine_transform(source, matrix, output=out, order=1, texture_memory=textured))
        for textured in (False, True)
    )
    tensor = torch.as_tensor(source, device="cuda")[None, None]
    theta = torch.zeros(1, rank, rank + 1, device="cuda")
    theta[0, :, :-1] = torch.tensor(turn).flip(0, 1)
    grid = functional.affine_grid(theta, tensor.shape, align_corners=False)
    yield "pytorch", wall_ms(lambda: functional.grid_sample(tensor, grid, align_corners=False))


def transpose(side):
    source = torch.randint(0, 255, (side, side), dtype=torch.uint8, device="cuda")
    out = torch.empty_like(source)
    yield "pytorch", wall_ms(lambda: out.copy_(source.T))


def conjugate_gradients(side):
    line = sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], shape=(side, side), format="csr")
    identity = sparse.identity(side, format="csr")
    poisson = (sparse.kron(identity, line) + sparse.kron(line, identity)).tocsr()
    inverse = 1 / poisson.diagonal()
    jacobi = solvers.LinearOperator(poisson.shape, matvec=lambda r: inverse * r, dtype="d")
    b = cp.random.rand(side * side)
    yield "cupy", wall_ms(lambda: solvers.cg(poisson, b, M=jacobi, maxiter=ITERATIONS)) / ITERATIONS


WORKS = {
    "rotate-f32-8192": affine(8192, [[0.8660254, 0.5], [-0.5, 0.8660254]]),
    "affine-f32-512": affine(512, [[0.94, 0.296, 0.171], [-0.342, 0.814, 0.47], [0, -0.5, 0.866]]),
    "transpose-grey8-16384": transpose(16384),
    "cg-iteration-4m": conjugate_gradients(2048),
}

for work, measurements in WORKS.items():
    if work in sys.argv[1:]:
        for implementation, ms in measurements:
            print(f"{work},{implementation},{ms:.6f}", flush=True)
