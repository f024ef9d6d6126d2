mutant = executable('mutant', 'mutant.c', objects: ocean_bench.extract_all_objects(recursive: false),
  link_args: '-Wl,--wrap=ob_embedded_text', dependencies: bench_dep)
mutation_env = program_env + {
  'MUTANT': mutant.full_path(),
  'PYTHONPATH': program_env['PYTHONPATH'] + ':' + meson.project_source_root() / 'tools',
}

test('mutation', with_device, args: [python.full_path(), files('test_mutation.py')],
  suite: ['harness', 'device', 'slow'],
  kwargs: device_test + {'env': mutation_env, 'depends': mutant})
benchmark('mutation', python, args: [files('../../tools/mutate.py'), mutant], suite: 'harness',
  env: program_env, timeout: 0)
