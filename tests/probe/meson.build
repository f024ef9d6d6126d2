foreach name : ['lists', 'series']
  test('probe-' + name, with_device,
    args: executable('test_' + name, 'test_' + name + '.c',
      link_with: surface_fixture, dependencies: surface_test_deps),
    suite: ['probe', 'device'], kwargs: device_test)
endforeach

probe_small = executable('test_small', 'test_small.c', dependencies: surface_test_deps)
test('probe-oclgrind', python, args: under_oclgrind, suite: ['probe', 'device', 'slow'],
  env: program_env + {'SMALL_CASES': probe_small.full_path()}, depends: probe_small, timeout: 900)

test('probe-library', with_device,
  args: executable('test_library', 'test_library.c', dependencies: [test_dep, oceanbench_dep]),
  suite: ['probe', 'library', 'device'], kwargs: device_test)

foreach name : ['design', 'design_public', 'direct_sums', 'probe', 'probe_buoy', 'seastate']
  test(name, with_device, args: [system_python.full_path(), files('test_@0@.py'.format(name))],
    suite: ['probe', 'device'], kwargs: device_test)
endforeach

test('component_files',
  executable('test_component_files', 'test_component_files.c', link_with: spectra_fixture,
    dependencies: test_dep),
  suite: 'input', kwargs: host_test)

benchmark('design_speed', python, args: [files('design_speed.py'), ocean_bench], suite: 'probe',
  timeout: 0)
benchmark('seastate_speed', system_python, args: files('seastate_speed.py'), suite: 'probe',
  env: program_env, depends: ocean_bench, timeout: 0)
