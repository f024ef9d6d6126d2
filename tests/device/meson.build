test('fft', with_device,
  args: executable('test_fft', 'test_fft.c', dependencies: [test_dep, device_dep]),
  suite: 'device', kwargs: device_test)
