# The frame is tested through commands that need no device.
frame_fixture = executable('frame_fixture', 'frame_fixture.c', dependencies: bench_dep)
foreach name : ['options', 'outputs', 'scenario_files']
  test(name, python, args: files('test_@0@.py'.format(name)), suite: 'cli', depends: frame_fixture,
    env: program_env + {'OCEAN_BENCH': frame_fixture.full_path()}, timeout: 300)
endforeach

foreach name, suite : {
  'dump': 'dump',
  'dump_failures': 'dump',
  'environment': 'cli',
  'compare_dumps': 'compare',
  'compare_input': 'compare',
  'compare_sweeps': 'compare',
}
  test(name, system_python, args: files('test_@0@.py'.format(name)), suite: suite,
    kwargs: host_test)
endforeach

foreach name, suite : {
  'dump_device': 'dump',
  'dump_buoy': 'dump',
  'dump_vtk': 'dump',
  'surface': 'surface',
}
  test(name, with_device, args: [system_python.full_path(), files('test_@0@.py'.format(name))],
    suite: [suite, 'device'], kwargs: device_test)
endforeach
