released = files('test_released.py')
test('released_host', system_python, args: [released, '-k', '_host_'], suite: 'released',
  kwargs: host_test)
test('released_differences', system_python, args: files('test_differences.py'),
  suite: ['released', 'scripts'], kwargs: host_test)
foreach model : ['sea', 'shore', 'surf', 'optics']
  test('released_' + model, with_device,
    args: [system_python.full_path(), released, '-k', model + '_device_'],
    suite: ['released', 'device'], kwargs: device_test)
endforeach

# A program that loads a sanitized library must be sanitized too.
if get_option('b_sanitize') == 'none'
  test('released_library', with_device,
    args: [python.full_path(), files('test_library.py'), oceanbench_lib, oceanbench_reference_lib,
           cc.cmd_array()],
    suite: ['released', 'device'], kwargs: device_test)
endif
