test('peers', with_device, args: [python.full_path(), files('test_peers.py')],
  suite: ['peers', 'device'],
  kwargs: device_test + {'env': program_env + {'BUILT_PEERS': ' '.join(peers_built)}})
test('peer_methods', with_device,
  args: executable('test_peer_methods', 'test_methods.c', link_with: sea_fixture,
    dependencies: [test_dep, bench_dep]),
  suite: ['peers', 'device'], kwargs: device_test)
