test('shader-description',
  executable('test_description', 'test_description.c', dependencies: [test_dep, pipeline_dep]),
  suite: 'shaders')
test('shader-export', python, args: files('test_export.py'), suite: 'shaders',
  kwargs: host_test + {'env': program_env + {'WITH_VULKAN': with_vulkan.to_string()}})

if not with_vulkan
  subdir_done()
endif

# These run on lavapipe where there is no GPU.
test('shader-seas', with_device,
  args: executable('test_shaders', 'test_shaders.c', 'fixture.c',
    dependencies: [test_dep, pipeline_dep, reference_dep]),
  suite: ['shaders', 'device'], kwargs: device_test)
test('pipelines', with_device, args: [python.full_path(), files('test_pipelines.py')],
  suite: ['shaders', 'device'], kwargs: device_test)
