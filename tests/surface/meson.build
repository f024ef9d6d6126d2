surface_test_deps = [test_dep, bench_dep]
surface_fixture = files('fixture.c')

foreach name : ['window', 'foam']
  test('surface-' + name, with_device,
    args: executable('test_' + name, 'test_' + name + '.c',
      sources: surface_fixture, dependencies: surface_test_deps),
    suite: ['surface', 'device'], kwargs: device_test)
endforeach
