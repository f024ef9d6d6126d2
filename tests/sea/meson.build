sea_test_deps = [test_dep, harness_dep]
sea_fixture = static_library('sea_fixture', 'fixture.c', dependencies: sea_test_deps)
foreach name : ['plans', 'faults', 'sea_states']
  test(name, with_device,
    args: executable('test_' + name, 'test_@0@.c'.format(name), link_with: sea_fixture,
      dependencies: sea_test_deps),
    suite: ['sea', 'device'], kwargs: device_test)
endforeach
