manual_env = program_env + {
  'BUILD_ROOT': meson.project_build_root(),
  'CC': ' '.join(cc.cmd_array()),
}
test('manual', python, args: files('test_manual.py'), suite: 'manual',
  kwargs: host_test + {'env': manual_env})
if with_vulkan
  test('ci_job', with_device, args: [python.full_path(), files('test_ci_job.py')],
    suite: ['manual', 'device'], kwargs: device_test)
endif
