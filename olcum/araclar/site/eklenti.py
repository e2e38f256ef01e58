"""Sphinx eklentisi: Türkçe harflere takılmayan arama ve betik gerektirmeyen formüller."""

import re
import unicodedata

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.search import SearchLanguage
from sphinx.writers.html5 import HTML5Translator

from olcum.yazi import sadelestir

EN_KISA_KOK = 3


class TurkceArama(SearchLanguage):
    """Sözcüğün her başlangıcı dizine girer; böylece "işçi" araması "işçilerin"i de bulur."""

    lang = "sade"
    language_name = "Sade"
    # Sorguyu site.js sadeleştirir; Sphinx yine de bu adda bir kök bulucu bekler.
    js_stemmer_code = "var Stemmer = function () { this.stemWord = (word) => word; };"

    def split(self, input: str) -> list[str]:
        sozcukler = re.findall(r"\w+", sadelestir(unicodedata.normalize("NFC", input)))
        return [
            sozcuk[:boy]
            for sozcuk in sozcukler
            for boy in range(min(EN_KISA_KOK, len(sozcuk)), len(sozcuk) + 1)
        ]

    def word_filter(self, word: str) -> bool:
        return True


def _formul(yazici: HTML5Translator, dugum: nodes.Element) -> None:
    yerlesim = "block" if isinstance(dugum, nodes.math_block) else "inline"
    yazici.body.append(convert(dugum.astext(), display=yerlesim))
    raise nodes.SkipNode


def setup(uygulama: Sphinx) -> dict[str, bool]:
    uygulama.add_search_language(TurkceArama)
    uygulama.add_html_math_renderer("mathml", (_formul, None), (_formul, None))
    return {"parallel_read_safe": True}
