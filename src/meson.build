src_include = include_directories('.')

subdir('core')
subdir('model')
subdir('io')
subdir('scenario')
subdir('compare')
