test('manual', python, args: files('test_manual.py'), suite: 'manual', kwargs: host_test)
test('ci_job', with_device, args: [python.full_path(), files('test_ci_job.py')],
  suite: ['manual', 'device'], kwargs: device_test)
