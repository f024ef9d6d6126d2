foreach name : ['lists', 'planted_faults']
  test('probe-' + name,
    executable('test_' + name, 'test_' + name + '.c',
      link_with: surface_fixture, dependencies: surface_test_deps),
    env: dump_env, suite: 'probe', timeout: 300)
endforeach

foreach name : ['direct_sums', 'probe', 'probe_buoy']
  if system_python.found()
    test(name, system_python, args: files('test_@0@.py'.format(name)), suite: 'probe',
      depends: ocean_bench, timeout: 300,
      env: dump_env + {'PYTHONPATH': meson.project_source_root() / 'tests/cli'})
  else
    test(name, python, args: ['-c', 'raise SystemExit(77)'], suite: 'probe')
  endif
endforeach
