src_include = include_directories('.')

subdir('core')
subdir('model')
subdir('io')
subdir('scenario')
subdir('compare')
subdir('cl')
subdir('fft')
subdir('sea')
subdir('surface')
subdir('api')

if not with_program
  subdir_done()
endif

subdir('shore_cases')
subdir('io/hdf5')
subdir('io/texture')
subdir('picture')
subdir('probe')
subdir('ensemble')
subdir('shore')
subdir('surf')
subdir('optics')
