spectrum_file_deps = [text_file_dep]
spectrum_file_lib = static_library('spectrum_file',
  '../spectrum_file.c', 'bins.c', 'choice.c', 'spread.c', 'table.c', 'text.c',
  'ndbc.c', 'ndbc_directions.c', 'ndbc_rows.c',
  'swan.c', 'swan_header.c',
  'csv.c', 'csv_cells.c', 'csv_columns.c', 'csv_labels.c',
  dependencies: spectrum_file_deps)
spectrum_file_dep = declare_dependency(link_with: spectrum_file_lib,
  dependencies: spectrum_file_deps)
