"""Any text as LaTeX that needs no package."""

import re
import unicodedata
from functools import cache

from pylatexenc.latexencode import unicode_to_latex  # type: ignore[import-untyped]

from mqcop import console
from mqcop.tables.text import lines_of

# pylatexenc also knows characters that need packages. These are the ones that LaTeX sets by itself.
_BUILT_IN = re.compile(
    "(?![ĦħŉŦŧΐ\u2011])[\xa0-\u017f\u0386-\u03ce\u2000-\u2034\u2039\u203a\u2070-\u209c\u2190-\u2199\ufb00-\ufb04"
    "€\u2113№™ϑϕϵ↦⇐⇒⇔∀∂∃∈∉∏∑\u2212∓\u2217∘√∝∞\u2223∥∧\u2228∩\u222a∫\u223c≃≅≈≠≡≤≥≪≫⊂⊃⊆⊇⊕⊗⊥⋅⋯⌈⌉⌊⌋⟨⟩]"
)
_ONLY_IN_T1 = "«»ÐÞðþĄąĐđĘęĮįŊŋŲų\u201a„\u2039\u203a"
# Where pylatexenc's choice would not do in a table or a bibliography, or it has none.
_OWN = {
    # Unlike \{ and \}, these leave BibTeX's braces balanced.
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "|": r"\textbar{}",
    # After \\, these would be its arguments.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "`": "{`}",
    "\N{NON-BREAKING HYPHEN}": r"\mbox{-}",
    "\N{NARROW NO-BREAK SPACE}": r"\,",
    "\N{EN DASH}": "--",
    "±": r"\ensuremath{\pm}",
    "µ": r"\ensuremath{\mu}",
    "\N{MULTIPLICATION SIGN}": r"\ensuremath{\times}",
    "·": r"\ensuremath{\cdot}",
    "†": r"\ensuremath{\dagger}",  # that of text is a bitmap, unless cm-super is installed
    **{letter: rf"{{\textcommabelow{{{base}}}}}" for letter, base in zip("ȘșȚț", "SsTt", strict=True)},
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030c\u0323\u0327",
        "`'^~=u.\"rvdc",
        strict=True,
    )
)
_MOST_NAMED = 20


def escape(text: str, line_break: str = r"\newline{}") -> str:
    return line_break.join(map(_line, lines_of(unicodedata.normalize("NFC", text))))


def warn_of_unwritable(latex: str) -> None:
    """Only those characters are left in it that are not ASCII."""
    if letters := [letter for letter in dict.fromkeys(latex) if not letter.isascii()]:
        named = ", ".join(f"{letter} ({_code(letter)})" for letter in letters[:_MOST_NAMED])
        more = f" and {len(letters) - _MOST_NAMED} more" * (len(letters) > _MOST_NAMED)
        console.warn(
            f"pdflatex cannot write {named}{more}, and prints the numbers instead. "
            "xelatex and lualatex print the characters, given a font that has them."
        )


def _line(text: str) -> str:
    opened = re.sub(r'(?<![^\s(\[])"(?=\S)', "\N{LEFT DOUBLE QUOTATION MARK}", text)
    # Neighbouring dashes would join into a longer one.
    apart = re.split("(?<=[-\N{EN DASH}])(?=[-\N{EN DASH}])", opened)
    latex = "{}".join("".join(_letter(letter) or letter for letter in part) for part in apart)
    latex = re.sub(r"(?<=\d)\{\\textasciicircum\}(-?\d+(?:\.\d+)?)", r"\\textsuperscript{\1}", latex)
    latex = latex.replace(r"{\textasciicircum}{\ensuremath{\ell}}", r"\textsuperscript{\ensuremath{\ell}}")
    # On its own, the accent is hard to see.
    latex = re.sub(r"(?<!\S)\{\\textasciitilde\}(?= )", r"\\ensuremath{\\sim}", latex)
    return re.sub(r"[^\0-\x7f]+", lambda found: _by_engine(found[0]), latex)


@cache
def _letter(letter: str) -> str | None:
    """None where pdflatex has no way to set it."""
    if letter in _OWN:
        return _OWN[letter]
    if letter.isascii() or _BUILT_IN.match(letter):
        latex: str = unicode_to_latex(
            letter, replacement_latex_protection="braces-all", unknown_char_warning=False
        )
        if letter in _ONLY_IN_T1:
            return rf"{{\fontencoding{{T1}}\selectfont{latex}}}"
        if latex.isascii():
            return latex
    base, *accents = list(unicodedata.normalize("NFD", letter))
    if base.isascii() and base.isalpha() and len(accents) == 1 and accents[0] in _ACCENTS:
        return rf"{{\{_ACCENTS[accents[0]]}{{{base}}}}}"
    return None


def _by_engine(letters: str) -> str:
    return rf"{{\ifdefined\Umathcode {letters}\else[{' '.join(map(_code, letters))}]\fi}}"


def _code(letter: str) -> str:
    return f"U+{ord(letter):04X}"
