test('peers', with_device, args: [python.full_path(), files('test_peers.py')],
  suite: ['peers', 'device'],
  kwargs: device_test + {'env': program_env + {'BUILT_PEERS': ' '.join(peers_built)}})
