test('fft', with_device,
  args: executable('test_fft', 'test_fft.c', dependencies: [test_dep, device_dep]),
  suite: 'device', kwargs: device_test)

if host_machine.system() == 'linux'
  lesser_driver = shared_module('lesser_driver', 'lesser_driver.c',
    dependencies: [dependency('OpenCL'), cc.find_library('dl', required: false)])
  test('lesser_drivers', with_device, args: [python.full_path(), files('test_lesser_drivers.py')],
    suite: ['device', 'slow'], timeout: 900, depends: [ocean_bench, lesser_driver],
    env: program_env + {'LESSER_DRIVER': lesser_driver.full_path()})
endif
