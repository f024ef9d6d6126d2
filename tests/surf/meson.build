surf_test_deps = [test_dep, bench_dep]
surf_fixture = [static_library('surf_fixture', 'fixture.c', dependencies: surf_test_deps),
  shore_fixture, sea_fixture]
surf_tests = {}
foreach name : ['decay', 'faults', 'peel', 'small', 'stepping']
  surf_tests += {name: executable('test_surf_' + name, 'test_@0@.c'.format(name),
    link_with: surf_fixture, dependencies: surf_test_deps)}
  if name != 'small'
    test('surf_' + name, with_device, args: surf_tests[name], suite: ['surf', 'device'],
      kwargs: device_test)
  endif
endforeach

test('surf_oclgrind', python, args: under_oclgrind, suite: ['surf', 'device', 'slow'],
  env: program_env + {'SMALL_CASES': surf_tests['small'].full_path()},
  depends: surf_tests['small'], timeout: 900)

test('surf_commands', with_device, args: [system_python.full_path(), files('test_commands.py')],
  suite: ['surf', 'device'], kwargs: device_test)
