"""Features that older versions of Python had to ask for. A cell has them all."""

annotations = absolute_import = division = generator_stop = print_function = unicode_literals = with_statement = True
