"""What the command `platanina` prints."""

from .phrase import Phrase

PLAY = Phrase(
    en="Play in the browser, on the game that you left or else on a new deal.",
    pl="Graj w przeglądarce: dalej w przerwaną partię albo w nowe rozdanie.",
)
SEE_LESSONS = Phrase(
    en="For the lessons, see: platanina lessons --help", pl="O lekcjach: platanina lessons --help"
)
GAME = Phrase(en='such as kwadrat or "forty thieves"', pl='np. kwadrat albo "forty thieves"')
SEED = Phrase(en="the deal's number", pl="numer rozdania")
LANG = Phrase(en="the table's language", pl="język stołu")
NO_BROWSER = Phrase(en="only print the address", pl="tylko wypisz adres")
PORT = Phrase(en="the port to listen on", pl="port, na którym działa stół")
RUNNING = Phrase(
    en="The table is at {address}\nYour game is saved as you go. Ctrl+C ends this program.",
    pl="Stół jest pod adresem {address}\nPartia zapisuje się sama. Ctrl+C kończy program.",
)
PORT_IN_USE = Phrase(
    en="port {port} is in use, or is not yours to use. Choose another, or leave out --port.",
    pl="port {port} jest zajęty albo niedostępny. Wybierz inny albo pomiń --port.",
)
EXPIRED = Phrase(
    en="This address has expired, but your games are saved. Start the command “platanina” again, "
    "or open the address that it has printed.",
    pl="Ten adres wygasł, ale twoje partie są zapisane. Uruchom ponownie polecenie „platanina” "
    "albo otwórz adres, który wypisało.",
)
LESSONS = Phrase(
    en="Copy the lessons to a folder, and open them in JupyterLab. No file is overwritten.",
    pl="Skopiuj lekcje do folderu i otwórz je w JupyterLab. Żaden plik nie jest nadpisywany.",
)
FOLDER = Phrase(en="by default, platanina_lessons", pl="domyślnie platanina_lessons")
COPY_ONLY = Phrase(en="do not open JupyterLab", pl="nie otwieraj JupyterLab")
KEPT_YOURS = Phrase(
    en="{name} differs from this version's, and was left as it is. Move it to get a fresh copy.",
    pl="{name} różni się od obecnej wersji i został bez zmian. Przenieś go, aby dostać nową kopię.",
)
COPIED = Phrase(en="The lessons are in {folder}", pl="Lekcje są w folderze {folder}")
MISSING = Phrase(
    en="this needs {module}, which is not installed. Install the package again with [{extra}] "
    'after its name or path, as in: pip install "platanina-widget[{extra}]"',
    pl="potrzebny jest {module}, którego tu nie ma. Zainstaluj pakiet ponownie z [{extra}] po "
    'nazwie lub ścieżce, np.: pip install "platanina-widget[{extra}]"',
)
