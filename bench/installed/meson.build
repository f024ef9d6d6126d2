# What is installed beside the program. It has a folder of its own because the completion's file
# must have the program's name.
datadir = get_option('datadir')
install_data(presets, install_dir: datadir / 'ocean-bench/presets')
install_subdir('../../docs', strip_directory: true, install_dir: datadir / 'doc/ocean-bench')
install_subdir('../../examples', install_dir: datadir / 'doc/ocean-bench')

printed_files = []
if meson.can_run_host_binaries()
  foreach option, path : {
    'man-page': get_option('mandir') / 'man1/ocean-bench.1',
    'bash-completion': datadir / 'bash-completion/completions/ocean-bench',
  }
    printed_files += custom_target(option, command: [ocean_bench, '--' + option], capture: true,
      output: fs.name(path), install: true, install_dir: fs.parent(path))
  endforeach
endif
