# Each has its seeds in seeds/NAME. With -Dfuzz=true it is a libFuzzer program, else a test.
foreach name, target : {
  'npy': ['fuzz_npy.c', formats_dep],
  'ndbc': ['fuzz_spectrum.c', core_dep],
  'swan': ['fuzz_spectrum.c', core_dep],
  'csv': ['fuzz_spectrum.c', core_dep],
  'points': ['fuzz_points.c', core_dep],
  'components': ['fuzz_components.c', core_dep],
  'pipeline': ['fuzz_pipeline.c', pipeline_dep],
  'option': ['fuzz_option.c', core_dep],
  'scenario': ['fuzz_scenario.c', core_dep],
}
  program = executable('fuzz_' + name, target[0], 'fuzz.c', get_option('fuzz') ? [] : 'replay.c',
    link_args: get_option('fuzz') ? ['-fsanitize=fuzzer'] : [], dependencies: target[1])
  if not get_option('fuzz')
    test(name + '_seeds', program, args: meson.current_source_dir() / 'seeds' / name, suite: 'fuzz')
  endif
endforeach
