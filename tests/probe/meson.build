foreach name : ['lists']
  test('probe-' + name, with_device,
    args: executable('test_' + name, 'test_' + name + '.c',
      link_with: surface_fixture, dependencies: surface_test_deps),
    suite: ['probe', 'device'], kwargs: device_test)
endforeach

foreach name : ['direct_sums', 'probe', 'probe_buoy']
  test(name, with_device, args: [system_python.full_path(), files('test_@0@.py'.format(name))],
    suite: ['probe', 'device'], kwargs: device_test)
endforeach

test('component_files',
  executable('test_component_files', 'test_component_files.c', link_with: spectra_fixture,
    dependencies: test_dep),
  suite: 'input', kwargs: host_test)
