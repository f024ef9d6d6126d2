optics_tests = {}
foreach name : ['faults', 'oracles', 'pixels', 'shared', 'small']
  optics_tests += {name: executable('test_optics_' + name, 'test_@0@.c'.format(name),
    link_with: sea_fixture, dependencies: [test_dep, bench_dep])}
endforeach

foreach name : ['pixels', 'shared']
  test('optics_' + name, optics_tests[name], suite: 'optics', kwargs: host_test)
endforeach
test('render_without_device', python, args: files('test_without_device.py'), suite: 'optics',
  kwargs: host_test)

foreach name : ['faults', 'oracles']
  test('optics_' + name, with_device, args: optics_tests[name], kwargs: device_test,
    suite: ['optics', 'device'] + (name == 'faults' ? ['slow'] : []))
endforeach
test('render', with_device, args: [python.full_path(), files('test_render.py')],
  suite: ['optics', 'device'], kwargs: device_test)
test('optics_oclgrind', python, args: under_oclgrind, suite: ['optics', 'device', 'slow'],
  env: program_env + {'SMALL_CASES': optics_tests['small'].full_path()},
  depends: optics_tests['small'], timeout: 900)

benchmark('optics_sweep', ocean_bench, suite: 'optics', timeout: 0,
  args: ['sweep', '--model', 'optics', '--size', '960x540', '--json', 'optics.json'])
