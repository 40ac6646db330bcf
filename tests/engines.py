"""Engines for a test to pass in."""

import platanina_widget as pw
from platanina_widget.solver.engines import engine_for
from platanina_widget.solver.engines.compiled import CompiledEngine
from platanina_widget.solver.engines.python import PythonEngine
from platanina_widget.text.solver import NO_NUMBA

REAL = engine_for(pw.Rules())


def fake_engine(*, has_threads=True, **methods):
    """The compiled engine, with these functions in place of its methods."""
    engine = CompiledEngine(REAL._loader, has_threads=has_threads)
    vars(engine).update(methods)
    return engine


def python_engine():
    return PythonEngine(NO_NUMBA)


def table_with(engine, *arguments, **options):
    class Table(pw.Solitaire):
        _engine_for = staticmethod(lambda rules: engine)

    return Table(*arguments, **options)
