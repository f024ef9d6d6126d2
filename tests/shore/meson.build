shore_test_deps = [test_dep, bench_dep]
shore_fixture = static_library('shore_fixture', 'fixture.c',
  dependencies: shore_test_deps)
shore_tests = {}
foreach name : ['kernels', 'faults', 'rough', 'small', 'tolerance']
  shore_tests += {name: executable('test_shore_' + name, 'test_@0@.c'.format(name),
    link_with: [shore_fixture, sea_fixture], dependencies: shore_test_deps)}
endforeach

test('shore-tolerance', shore_tests['tolerance'], suite: 'shore', kwargs: host_test)
foreach name : ['kernels', 'faults', 'rough']
  test('shore-' + name, with_device, args: shore_tests[name], suite: ['shore', 'device'],
    kwargs: device_test)
endforeach

foreach name : ['input', 'dump']
  test('shore-' + name, system_python, args: files('test_@0@.py'.format(name)), suite: 'shore',
    kwargs: host_test)
endforeach
if get_option('gdal').allowed()
  test('shore-surveys', system_python, args: files('test_surveys.py'), suite: 'shore',
    kwargs: host_test)
endif
foreach name : ['dispersive', 'ground', 'run', 'snapshots', 'verify']
  test('shore-' + name, with_device,
    args: [system_python.full_path(), files('test_@0@.py'.format(name))],
    suite: ['shore', 'device'], kwargs: device_test)
endforeach
test('shore-oclgrind', python, args: under_oclgrind, suite: ['shore', 'device', 'slow'],
  env: program_env + {'SMALL_CASES': shore_tests['small'].full_path()},
  depends: shore_tests['small'], timeout: 900)

benchmark('shore-benchmarks', ocean_bench, args: ['shore', '--benchmarks'], suite: 'shore',
  timeout: 0)
benchmark('shore-dispersive-sweep', ocean_bench, suite: 'shore', timeout: 0,
  args: ['sweep', '--model', 'shore', '--dispersive', '--coarsen', '4'])
benchmark('shore-sweep', ocean_bench, suite: 'shore', timeout: 0,
  args: ['sweep', '--model', 'shore', '--coarsen', '4,1', '--json', 'shore-sweep.json'])
