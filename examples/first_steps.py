"""A sea, its probes, a check and a coast, from Python. docs/guide/python.md explains each."""

import numpy as np
import oceanbench as ob
import xarray as xr

sea = ob.Sea(hs=2, tp=8, n=128)
frame = sea.frame(1.5)
print(sea)
print("Height at (100, 30):", frame.height.ocean.sel(x=100, y=30).sum().item(), "m")

tile = frame.isel(cascade=0)
array = np.stack([tile.disp_x, tile.disp_y, tile.height], axis=-1)
assert ob.check(array, channels=["disp_x", "disp_y", "height"], tile_size=512)
print(
    "With x and y swapped:", ob.check(array, channels="disp_y,disp_x,height", tile_size=512).faults
)

# With wavespectra this would be ob.Sea.from_spectrum(ds.efth.isel(time=0, site=0), depth=30).
frequency = np.linspace(0.05, 0.25, 41)
density = 20 * np.exp(-(((frequency - 0.09) / 0.02) ** 2))
swell = ob.Sea.from_spectrum(density, frequency, from_=250, depth=30)
series = swell.probe(at=[(0, 0, -5)], time=np.arange(0, 600, 0.5), theory="second-order")
print("Highest crest in ten minutes:", series.height.max().item(), "m")

assert ob.verify(n=32)
print(ob.sweep(n=32, seconds=0.05).table()[["n", "plan", "frame_us"]])

x, y = np.arange(0, 200, 4.0), np.arange(0, 40, 4.0)
bed = xr.DataArray(np.tile(x / 30 - 5, (len(y), 1)), {"y": y, "x": x})
time = np.arange(0, 60.0)
run = ob.shore(bed=bed, incident=(time, 0.3 * np.sin(time / 5)))
print("Run-up:", run.runup[-1].item(), "m")
