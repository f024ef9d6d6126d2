test('bake', with_device, args: [system_python.full_path(), files('test_bake.py')],
  suite: ['bake', 'device'],
  kwargs: device_test + {'env': program_env + {'HAS_EXR': openexr.found().to_string()}})
