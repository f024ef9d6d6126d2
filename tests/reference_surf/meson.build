surf_reference_test_deps = [test_dep, reference_dep]
surf_reference_fixture = files('fixture.c')

foreach name : ['hermite', 'section', 'peel', 'maps', 'decay', 'crests', 'fronts', 'transport',
                'shared']
  test('surf-reference-' + name,
    executable('test_surf_' + name, 'test_' + name + '.c',
      sources: surf_reference_fixture, dependencies: surf_reference_test_deps),
    suite: 'surf', kwargs: host_test)
endforeach
