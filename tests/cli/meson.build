cli_env = {'OCEAN_BENCH': ocean_bench.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'}

# The frame is tested through commands that need no device.
frame_fixture = executable('frame_fixture', 'frame_fixture.c', dependencies: cli_dep)
foreach name : ['options', 'outputs', 'scenario_files']
  test(name, python, args: files('test_@0@.py'.format(name)), suite: 'cli', depends: frame_fixture,
    env: cli_env + {'OCEAN_BENCH': frame_fixture.full_path()})
endforeach

# Distributions install h5py and xarray for their own Python, which may not be first on the PATH.
system_python = find_program('/usr/bin/python3', required: false)
dump_env = cli_env + {
  'ALLOW_NO_DEVICE': get_option('allow_no_device').to_string(),
  'OMP_WAIT_POLICY': 'passive',
}
foreach name, suite : {
  'dump': 'dump',
  'dump_failures': 'dump',
  'dump_device': 'dump',
  'dump_buoy': 'dump',
  'compare_dumps': 'compare',
  'compare_input': 'compare',
  'surface': 'surface',
}
  if system_python.found()
    test(name, system_python, args: files('test_@0@.py'.format(name)), suite: suite,
      depends: ocean_bench, env: dump_env, timeout: 180)
  else
    test(name, python, args: ['-c', 'raise SystemExit(77)'], suite: suite)
  endif
endforeach
test('compare_sweeps', python, args: files('test_compare_sweeps.py'), suite: 'compare',
  kwargs: host_test)
