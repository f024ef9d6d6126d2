surface_test_deps = [test_dep, bench_dep]
surface_fixture = static_library('surface_fixture', 'fixture.c',
  dependencies: surface_test_deps)

foreach name : ['window', 'foam']
  test('surface-' + name, with_device,
    args: executable('test_' + name, 'test_' + name + '.c',
      link_with: surface_fixture, dependencies: surface_test_deps),
    suite: ['surface', 'device'], kwargs: device_test)
endforeach
