stats_test_deps = [test_dep, bench_dep]
stats_fixture = static_library('stats_fixture', 'fixture.c',
  dependencies: stats_test_deps)
foreach name : ['ensemble', 'budget', 'public_seas']
  test('stats_' + name, with_device,
    args: executable('test_stats_' + name, 'test_@0@.c'.format(name), link_with: stats_fixture,
      dependencies: stats_test_deps),
    suite: ['stats', 'device'], kwargs: device_test)
endforeach

test('stats_crests',
  executable('test_stats_crests', 'test_crests.c', dependencies: stats_test_deps),
  suite: 'stats', kwargs: host_test)

test('stats_command', with_device, args: [python.full_path(), files('test_command.py')],
  suite: ['stats', 'device'], kwargs: device_test)
test('stats_records', with_device, args: [system_python.full_path(), files('test_records.py')],
  suite: ['stats', 'device'], kwargs: device_test)
benchmark('forristall', python, args: [files('forristall.py'), ocean_bench], suite: 'stats',
  timeout: 0)
benchmark('hs_invariance', python, args: [files('hs_invariance.py'), ocean_bench], suite: 'stats',
  timeout: 0)

mpirun = find_program('mpirun.openmpi', 'mpirun', required: false)
if mpi.found() and mpirun.found()
  test('stats_ranks', with_device,
    args: [python.full_path(), files('test_ranks.py'), mpirun.full_path()],
    suite: ['stats', 'device', 'slow'], kwargs: device_test)
endif
