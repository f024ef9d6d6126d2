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
  'engines': ['-k', 'every_way', '-k', 'array', '-k', 'integers', '-k', 'rectangles', '-k', 'own_h0'],
  'public_oceans': ['-k', 'ManyCascades', '-k', 'Values', '-k', 'clamped', '-k', 'corners'],
  'samples': ['-k', 'pairs'],
}
  test('check_' + name, system_python, suite: 'check', kwargs: host_test + {'env': check_env},
    args: [files('test_@0@.py'.format(name)), get_option('b_sanitize') == 'none' ? [] : sanitized])
endforeach

# Each benchmark's script and arguments, and the size of its samples.
foreach name, run : {
  'matrix': [files('test_matrix.py'), '200'],
  'physics': [files('test_physics.py'), '200'],
  'correct_seas': [[files('test_samples.py'), 'CorrectSeas'], '400'],
  'engine_faults': [[files('test_samples.py'), 'Faults'], '126'],
  'large_file': [files('large_file.py'), '1'],
}
  benchmark('check_' + name, system_python, args: run[0], suite: 'check',
    depends: ocean_bench, env: check_env + {'CHECK_CASES': run[1]}, timeout: 0)
endforeach
