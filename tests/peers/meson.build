test('peers', python, args: files('test_peers.py'), suite: 'peers', depends: ocean_bench,
  timeout: 120,
  env: cli_env + {
    'PYTHONPATH': meson.project_source_root() / 'tests/cli',
    'BUILT_PEERS': ' '.join(peers_built),
    'ALLOW_NO_DEVICE': get_option('allow_no_device').to_string(),
  })
