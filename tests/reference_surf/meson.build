surf_reference_test_deps = [test_dep, reference_dep]
surf_reference_fixture = static_library('surf_reference_fixture', 'fixture.c',
  dependencies: surf_reference_test_deps)

foreach name : ['hermite', 'section', 'peel', 'maps', 'decay', 'crests', 'fronts', 'transport',
                'shared']
  test('surf-reference-' + name,
    executable('test_surf_' + name, 'test_' + name + '.c',
      link_with: surf_reference_fixture, dependencies: surf_reference_test_deps),
    suite: 'surf', kwargs: host_test)
endforeach
