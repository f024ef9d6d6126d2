texture_fixture = executable('texture_fixture', 'texture_fixture.c', dependencies: formats_dep)
golden_env = program_env + {
  'TEXTURE_FIXTURE': texture_fixture.full_path(),
  'HAS_EXR': openexr.found().to_string(),
  'PYTHONPATH': meson.project_source_root() / 'tests' / 'cli',
}
foreach name : system_python.found() ? ['readers', 'golden', 'planted_faults'] : []
  test(name, system_python, args: files('test_@0@.py'.format(name)), suite: 'golden',
    depends: [ocean_bench, texture_fixture], env: golden_env, timeout: 180)
endforeach

foreach name, library : {'conventions': core_dep, 'picture': bench_dep}
  test(name, executable('test_' + name, 'test_@0@.c'.format(name),
    dependencies: [test_dep, library]), suite: 'golden')
endforeach
