test('hdf5', executable('test_hdf5', 'test_hdf5.c', dependencies: [test_dep, formats_dep]),
  suite: 'output')
