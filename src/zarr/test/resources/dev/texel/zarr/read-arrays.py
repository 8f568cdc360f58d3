"""Saves each array under the folder argv[1], as zarr-python reads it, as a .npy file in argv[2]. Prints both paths."""
import json
import sys
from pathlib import Path

import numpy as np
import zarr

stores, out = map(Path, sys.argv[1:])
arrays = [*stores.rglob(".zarray"), *(file for file in stores.rglob("zarr.json") if json.loads(file.read_text())["node_type"] == "array")]
for number, file in enumerate(sorted(arrays)):
    np.save(out / f"{number}.npy", zarr.open_array(file.parent, mode="r")[...])
    print(f"{file.parent}\t{out / f'{number}.npy'}")
