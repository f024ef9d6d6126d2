shore_cases_lib = static_library('ob_shore_cases',
  files(
    'cases.c',
    'classics.c',
    'coasts.c',
  ),
  dependencies: model_dep)
shore_cases_dep = declare_dependency(link_with: shore_cases_lib, dependencies: model_dep)
