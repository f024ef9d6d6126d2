sea_test_deps = [test_dep, bench_dep]
sea_fixture = static_library('sea_fixture', 'fixture.c',
  dependencies: sea_test_deps)
foreach name : ['plans', 'faults', 'sea_states']
  test(name, with_device,
    args: executable('test_' + name, 'test_@0@.c'.format(name), link_with: sea_fixture,
      dependencies: sea_test_deps),
    suite: ['sea', 'device'], kwargs: device_test)
endforeach

foreach name : ['verify', 'sweep']
  test(name, with_device, args: [python.full_path(), files('test_@0@.py'.format(name))],
    suite: ['sea', 'device'], kwargs: device_test)
endforeach
test('calculation', with_device, args: [system_python.full_path(), files('test_calculation.py')],
  suite: ['sea', 'device'], kwargs: device_test)
test('oclgrind', python, args: files('test_oclgrind.py'), suite: ['sea', 'device', 'slow'],
  kwargs: device_test)

benchmark('sweep', ocean_bench, suite: 'sea', timeout: 0,
  args: ['sweep', '--n', '64..1024', '--bands', 'split,overlap', '--peers', '--json', 'sweep.json'])
