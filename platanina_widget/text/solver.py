"""What the solver says while it works, and why it found no win."""

from .phrase import Phrase

COMPILING = Phrase(
    en="Compiling the solver, which takes up to half a minute. Each part is compiled once.",
    pl="Trwa kompilacja solvera, co zajmuje do pół minuty. Każdą część kompiluje się raz.",
)
COMPILED_SO_FAR = Phrase(
    en="Compiling the solver: about {percent}% done. Each part is compiled once.",
    pl="Trwa kompilacja solvera: gotowe około {percent}%. Każdą część kompiluje się raz.",
)
NOT_CALLABLE = Phrase(
    en="{name} must be a function or None, not {value}",
    pl="{name} musi być funkcją albo None, a nie {value}",
)
NOT_A_FUNCTION = Phrase(
    en="{name} must be a function of a position, not {value}",
    pl="{name} musi być funkcją pozycji, a nie {value}",
)

# Why the verdict is "unknown"
CANCELLED = Phrase(en="The search was cancelled.", pl="Przeszukiwanie zostało anulowane.")
MEMORY_LIMIT = Phrase(
    en="The search stopped at its limit of {megabytes:,g} MB of memory.",
    pl="Przeszukiwanie przerwano po osiągnięciu limitu {megabytes:,g} MB pamięci.",
)
NO_MEMORY_LEFT = Phrase(
    en="The search stopped because no more memory could be had.",
    pl="Przeszukiwanie przerwano, bo zabrakło wolnej pamięci.",
)

# Why there is no compiled code to run
NO_NUMBA = Phrase(en="Numba is not available here", pl="Numba nie jest tu dostępna")
NUMBA_FAILED = Phrase(en="Numba does not work here ({error})", pl="Numba tu nie działa ({error})")
WASM_FAILED = Phrase(
    en="This browser cannot load the engine's WebAssembly file ({error})",
    pl="Ta przeglądarka nie może wczytać pliku WebAssembly z silnikiem ({error})",
)
UNKNOWN_RULE = Phrase(
    en="The compiled solver does not know this setting of {field}",
    pl="Skompilowany solver nie zna tego ustawienia pola {field}",
)
FALLBACK = Phrase(
    en="{cause}, so the solver and the hints run without the compiled engine, and are much weaker.",
    pl="{cause}, więc solver i podpowiedzi działają bez skompilowanego silnika i są dużo słabsze.",
)
BEST_FIRST_INSTEAD = Phrase(
    en="{cause}, so the slower best-first teaching solver was used.",
    pl="{cause}, więc użyto wolniejszego solvera dydaktycznego „najpierw najlepszy”.",
)

# In a trace
LABEL = Phrase(en="solve", pl="solve")
ATTEMPT = Phrase(en="attempt {number}", pl="próba {number}")
PROVERS_LINE = Phrase(en="the prover's line", pl="ciąg z dowodu")
EQUAL_TARGET = Phrase(
    en="An earlier pile offers the same place.",
    pl="Takie samo miejsce jest na wcześniejszej kupce.",
)
IDLE_SHUTTLE = Phrase(
    en="Moving between two equal cards gains nothing yet.",
    pl="Przełożenie między dwiema takimi samymi kartami na razie nic nie daje.",
)
