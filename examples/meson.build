# A project of its own. It takes the installed libraries, or else subprojects/ocean-bench.
project('check_heights', 'c')

libraries = [
  dependency('oceanbench', fallback: 'ocean-bench'),
  dependency('oceanbench-reference', fallback: 'ocean-bench'),
]
test('heights', executable('check_heights', 'check_heights.c', dependencies: libraries),
  timeout: 300)
