"""ParaView's reader, which is VTK's, opens every kind of HDF5 file that we write."""

import sys
import unittest

import h5py
import numpy as np
from dumps import SKIP
from runner import ProgramTest

try:
    from vtkmodules.util.numpy_support import vtk_to_numpy
    from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline
    from vtkmodules.vtkIONetCDF import vtkNetCDFCFReader
except ImportError:
    sys.exit(SKIP)

DUMP = "dump --source reference --time 0,0.5,1"
BASIN = "basin --coarsen 16"
COMMANDS = {
    "sea": f"{DUMP} --n 16",
    "one_cascade": f"{DUMP} --n 16 --cascades 1",
    "surface": f"{DUMP} --n 16 --surface --window-columns 6 --window-rows 5",
    "shore": f"{DUMP} --model shore {BASIN}",
    "surf": f"{DUMP} --model surf {BASIN}",
    "optics": f"{DUMP} --model optics --n 16 --size 16x8",
    "run": f"shore {BASIN} --gauge 5,5 --every 0.25 --snapshot-every 0.5 --until 1",
    "probe": "probe --n 16 --at 0,0,-1 5,5 --time 0,0.5,1",
}


class Vtk(ProgramTest):
    def check_variable(self, path, variable):
        name = variable.name[1:]
        time, *axes = [axis[0] for axis in variable.dims]
        reader = vtkNetCDFCFReader()
        reader.SetFileName(str(path))
        reader.UpdateMetaData()
        reader.SetDimensions(f"({', '.join(axis.name[1:] for axis in axes)})")
        reader.UpdateTimeStep(time[-1])
        self.assertEqual(reader.GetOutputInformation(0).Get(Pipeline.TIME_STEPS()), tuple(time))
        image = reader.GetOutput()
        self.assertEqual(image.GetClassName(), "vtkImageData")  # not wrapped around a globe
        np.testing.assert_allclose(image.GetBounds()[:2], axes[-1][...][[0, -1]])
        values = vtk_to_numpy(image.GetPointData().GetArray(name))
        np.testing.assert_array_equal(values, variable[-1].ravel())

    def test_each_field_comes_with_its_times_and_axes(self):
        for kind, command in COMMANDS.items():
            path = self.folder / f"{kind}.h5"
            self.run_program(*command.split(), "-o", path)
            with h5py.File(path) as file:
                fields = [each for each in file.values() if each.ndim > 1]
                moving = [each for each in fields if each.dims[0][0].name.endswith("time")]
                self.assertGreaterEqual(len(moving), 3)
                for variable in moving:
                    with self.subTest(kind=kind, variable=variable.name):
                        self.check_variable(path, variable)


if __name__ == "__main__":
    unittest.main()
