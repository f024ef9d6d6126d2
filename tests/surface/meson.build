surface_test_deps = [test_dep, harness_dep]
surface_fixture = static_library('surface_fixture', 'fixture.c', dependencies: surface_test_deps)

foreach name : ['window', 'foam', 'faults']
  test('surface-' + name,
    executable('test_' + name, 'test_' + name + '.c',
      link_with: surface_fixture, dependencies: surface_test_deps),
    env: dump_env, suite: 'surface', timeout: 300)
endforeach
