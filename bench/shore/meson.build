shore_benchmarks_deps = [shore_reference_dep, declare_dependency(include_directories: '..')]
shore_benchmarks_lib = static_library('ob_shore_benchmarks',
  files(
    'benchmarks/classics.c',
    'benchmarks/reference.c',
    'benchmarks/solitary.c',
    'benchmarks/trial.c',
  ),
  dependencies: shore_benchmarks_deps)
shore_benchmarks_dep = declare_dependency(link_with: shore_benchmarks_lib,
  dependencies: shore_benchmarks_deps)

shore_checks_deps = [shore_dep, shore_reference_dep, harness_dep]
shore_checks_lib = static_library('ob_shore_checks',
  files('pair.c', 'run_checks.c', 'stage_checks.c'),
  dependencies: shore_checks_deps)
shore_checks_dep = declare_dependency(link_with: shore_checks_lib, dependencies: shore_checks_deps)

shore_commands_dep = declare_dependency(
  sources: files(
    'benchmarks/command.c',
    'benchmarks/device.c',
    'benchmarks/figures.c',
    'coast.c',
    'dump.c',
    'family.c',
    'gauges.c',
    'identity.c',
    'incident.c',
    'job.c',
    'open_sea.c',
    'options.c',
    'resume.c',
    'run.c',
    'scene.c',
    'snapshots.c',
    'summary.c',
  ),
  dependencies: [shore_checks_dep, shore_benchmarks_dep, series_file_dep, texture_dep])
