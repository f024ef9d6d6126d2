ensemble_lib = static_library('ob_ensemble', files('ensemble.c', 'tally.c'),
  dependencies: surface_dep)
ensemble_dep = declare_dependency(link_with: ensemble_lib, dependencies: surface_dep)
