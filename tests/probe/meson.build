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
