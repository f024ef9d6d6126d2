ledger_deps = [surface_dep, reference_dep, declare_dependency(include_directories: '..')]
ledger_lib = static_library('ob_ledger',
  files(
    'advice.c',
    'ledger.c',
    'realised.c',
    'represented.c',
    'theory.c',
    'wanted.c',
  ),
  dependencies: ledger_deps)
ledger_dep = declare_dependency(link_with: ledger_lib, dependencies: ledger_deps)
