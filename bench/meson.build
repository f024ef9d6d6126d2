# By this name only Open MPI's C library is linked.
mpi = dependency('ompi-c', required: get_option('mpi'))

cli_deps = [
  scenario_dep,
  atomic_file_dep,
  dump_file_dep,
  dependency('OpenCL').partial_dependency(compile_args: true, includes: true),
  declare_dependency(include_directories: '.'),
]
cli_texts = custom_target('cli_texts', output: 'cli_texts.c',
  input: files('cli/completion.bash', 'cli/man_page.roff'),
  command: [embed, '--symbol', 'cli_texts', '--root', meson.current_source_dir() / 'cli'])
cli_lib = static_library('ob_cli',
  files(
    'cli/arguments.c',
    'cli/completion.c',
    'cli/describe.c',
    'cli/frame.c',
    'cli/groups.c',
    'cli/help.c',
    'cli/junit.c',
    'cli/man_page.c',
    'cli/models.c',
    'cli/outputs.c',
    'cli/progress.c',
    'cli/report.c',
    'cli/table.c',
  ),
  mpi.found() ? 'cli/ranks_mpi.c' : 'cli/ranks_absent.c',
  cli_texts,
  dependencies: [cli_deps, mpi.as_system()])
cli_dep = declare_dependency(link_with: cli_lib, dependencies: cli_deps)

subdir('diagnose')
subdir('harness')
subdir('peers')
subdir('shore')
subdir('stats')
subdir('surf')
subdir('timing')
subdir('regression')
subdir('render')
subdir('optics')
subdir('tune')

ocean_bench = executable('ocean-bench',
  files(
    'check.c',
    'check/channels.c',
    'check/golden.c',
    'check/input.c',
    'check/picture.c',
    'check/report.c',
    'compare.c',
    'compare/dumps.c',
    'compare/models.c',
    'compare/pair.c',
    'compare/planes.c',
    'compare/scenarios.c',
    'compare/surface.c',
    'compare/sweeps.c',
    'compare/verdicts.c',
    'configure.c',
    'devices.c',
    'dump.c',
    'dump/fault.c',
    'dump/interrupt.c',
    'dump/sources.c',
    'dump/surface.c',
    'family/cases.c',
    'family/sweep.c',
    'family/verify.c',
    'fault/port.c',
    'golden.c',
    'golden/conventions.c',
    'golden/readme.c',
    'golden/textures.c',
    'main.c',
    'probe.c',
    'probe/file.c',
    'probe/options.c',
    'probe/rows.c',
    'probe/summary.c',
    'render.c',
    'shore.c',
    'stats.c',
    'stats/distributions.c',
    'stats/figures.c',
    'stats/json.c',
    'stats/roll_call.c',
    'stats/tables.c',
    'sweep.c',
    'sweep/crossover.c',
    'sweep/json.c',
    'sweep/measure.c',
    'sweep/model.c',
    'sweep/points.c',
    'sweep/points_report.c',
    'sweep/tables.c',
    'sweep/timed.c',
    'tune.c',
    'verdicts.c',
    'verify.c',
  ),
  dependencies: [
    cli_dep,
    diagnose_dep,
    harness_dep,
    ledger_dep,
    optics_commands_dep,
    peers_dep,
    picture_dep,
    regression_dep,
    render_dep,
    points_file_dep,
    shore_commands_dep,
    staged_folder_dep,
    surf_commands_dep,
    texture_dep,
    timing_dep,
    tune_dep,
    tuning_file_dep,
  ],
  install: true)
meson.override_find_program('ocean-bench', ocean_bench)

subdir('installed')
