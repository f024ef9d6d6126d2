check_env = program_env + {
  'HAS_EXR': openexr.found().to_string(),
  'PYTHONPATH': program_env['PYTHONPATH'] + ':' + meson.project_source_root() / 'tests' / 'golden',
}
# Each script, with the part of it that runs under the sanitizers, where a search is slow.
foreach name, sanitized : {
  'matrix': ['-k', 'triples', '-k', 'stages'],
  'golden_mode': ['-k', 'noise', '-k', 'offered_options', '-k', 'telling'],
  'physics': ['-k', 'visible', '-k', 'no_sea', '-k', 'nyquist', '-k', 'negative_modes'],
  'files': [],
}
  test('check_' + name, system_python, suite: 'check', kwargs: host_test + {'env': check_env},
    args: [files('test_@0@.py'.format(name)), get_option('b_sanitize') == 'none' ? [] : sanitized])
endforeach

foreach name, script : {
  'matrix': 'test_matrix.py',
  'physics': 'test_physics.py',
  'large_file': 'large_file.py',
}
  benchmark('check_' + name, system_python, args: files(script), suite: 'check',
    depends: ocean_bench, env: check_env + {'CHECK_CASES': '200'}, timeout: 0)
endforeach
