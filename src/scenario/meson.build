scenario_deps = [model_dep, json_dep, spectrum_file_dep]
scenario_lib = static_library('ob_scenario',
  files(
    'entries.c',
    'idle.c',
    'ini_read.c',
    'ini_write.c',
    'json_write.c',
    'keys.c',
    'scenario.c',
    'source.c',
  ),
  presets_c,
  dependencies: [scenario_deps, dependency('inih')])
scenario_dep = declare_dependency(link_with: scenario_lib, dependencies: scenario_deps)
