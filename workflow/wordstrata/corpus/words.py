"""Split a sentence into Penn-style words, keeping case and punctuation."""

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

import regex

# Model-written lists. A full stop after one of these belongs to the word.
ABBREVIATIONS = {
    "en": "Mr Mrs Ms Dr Prof St Jr Sr Gen Gov Sen Sens Rep Reps Rev Lt Col Sgt Capt Adm Maj Mt Ft "
    "Inc Corp Co Ltd Bros Jan Feb Aug Sept Oct Nov Dec Calif Fla Ph.D vs etc",
    "de": "Dr Prof St Nr bzw ca usw vgl ggf evtl inkl Mio Mrd",
    "fr": "MM Mme Mlle Dr St etc cf",
    "es": "Sr Sra Srta Dr Dra Ud Uds EE UU etc",
}
ELIDING_LANGUAGES = {"fr", "it", "ca"}

STRAIGHT = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "—": "--", "…": "..."})
LETTERS = r"[\p{L}\p{N}_][\p{L}\p{N}\p{M}\p{Cf}_]*"
JOINER = r"(?:[-‐‑'’&/]|(?<=\d)[.,:](?=\d))"
ADDRESS = r"(?:https?://|www\.)[^\s<>\"]*[\w/]|(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)+"
INITIALS = r"(?:\p{L}\.){2,}(?!\p{L})|(?!I)\p{Lu}\.$"
SYMBOLS = r"(?P<mark>[-.|*=#~`])(?P=mark)+|\X"
ENGLISH_CLITIC = r"(?i:n['’]t|['’](?:s|re|ve|ll|d|m))"
ENGLISH_ENDING = regex.compile(rf"(?r)(?<=.)(?:{ENGLISH_CLITIC}|(?<=^[Cc]an)not)$")
ELISION = regex.compile(r"(?i)(?<=^(?:\p{L}{1,5}|\p{L}+qu)['’])(?<!^aujourd.)(?=\p{L})")


def plain_spelling(word: str) -> str:
    """Return a word as dictionaries and taggers know it: straight quotes and composed accents."""
    return unicodedata.normalize("NFC", word).translate(STRAIGHT)


def _split_english(word: str) -> list[str]:
    clitics: list[str] = []
    while ending := ENGLISH_ENDING.search(word):
        clitics.insert(0, ending[0])
        word = word[: ending.start()]
    return [word, *clitics]


@cache
def splitter(language: str) -> Callable[[str], tuple[str, ...]]:
    """Return the function that splits one run of text, with no space in it, into words.

    The words of a run always add up to the run, so their spans follow from their lengths.
    """
    known = "|".join(map(regex.escape, ABBREVIATIONS.get(language, "etc").split()))
    abbreviation = rf"(?:(?:{known})\.(?![\p{{L}}.])|{INITIALS})(?:-{LETTERS})*"
    forms = [ADDRESS, abbreviation, f"{LETTERS}(?:{JOINER}{LETTERS})*", SYMBOLS]
    if language == "en":
        forms.insert(0, rf"(?<!^\p{{P}}+){ENGLISH_CLITIC}(?!\w)")
    pattern = regex.compile("|".join(forms))

    @lru_cache(maxsize=1 << 18)
    def split(run: str) -> tuple[str, ...]:
        words = [match[0] for match in pattern.finditer(run)]
        if language == "en":
            return tuple(part for word in words for part in _split_english(word))
        if language in ELIDING_LANGUAGES:
            return tuple(part for word in words for part in ELISION.split(word))
        return tuple(words)

    return split
