shore_reference_test_deps = [test_dep, bench_dep]
shore_reference_fixture = static_library('shore_reference_fixture', 'fixture.c',
  dependencies: shore_reference_test_deps)

foreach name : ['groups', 'physics', 'boundaries', 'rough', 'running', 'benchmarks', 'solitary',
    'shared', 'dispersion', 'zones']
  test('shore-reference-' + name,
    executable('test_shore_' + name, 'test_' + name + '.c',
      link_with: shore_reference_fixture, dependencies: shore_reference_test_deps),
    suite: 'shore', kwargs: host_test)
endforeach
