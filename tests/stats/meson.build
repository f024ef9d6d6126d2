stats_test_deps = [test_dep, harness_dep, ledger_dep, scenario_dep]
stats_fixture = static_library('stats_fixture', 'fixture.c', dependencies: stats_test_deps)
foreach name : ['ensemble', 'ledger', 'public_seas']
  test('stats_' + name,
    executable('test_stats_' + name, 'test_@0@.c'.format(name), link_with: stats_fixture,
      dependencies: stats_test_deps),
    suite: 'stats', timeout: 300)
endforeach

test('stats_command', python, args: files('test_command.py'), suite: 'stats', timeout: 300,
  depends: ocean_bench, env: cli_env + {'PYTHONPATH': meson.project_source_root() / 'tests/cli'})
benchmark('hs_invariance', python, args: [files('hs_invariance.py'), ocean_bench], suite: 'stats',
  timeout: 0)
