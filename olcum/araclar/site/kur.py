"""Sayfaları geçici bir klasörde derler; ancak derleme başarılıysa hedefe taşır."""

import subprocess
import sys
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

from olcum import gecici_klasor
from olcum.araclar import CagriHatasi, dosya, tazele
from olcum.araclar.defter import Defter
from olcum.araclar.depo import Depo
from olcum.araclar.site.sayfa import cit, sayfa
from olcum.araclar.site.yeniden_uretim import rapor

MODULLER = {
    "1-onbellekleme": "Önbellekleme",
    "2-mesajlasma": "Mesajlaşma",
    "3-arka-plan-isleri": "Arka plan işleri",
    "4-gercek-zamanli-veri": "Gerçek zamanlı veri",
    "5-laboratuvar": "Laboratuvar",
}
BASLIK = "Önbellekleme, Kuyruklar ve Eşzamansız İşleme"
AYARLAR = {
    "project": BASLIK,
    "html_title": BASLIK,
    "copyright": "academia.sh kursundan uyarlanmıştır · CC BY-SA 4.0",
    "language": "tr",
    "extensions": ["myst_parser", "olcum.araclar.site.eklenti"],
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 3,
    "smartquotes": False,
    "html_theme": "furo",
    "html_static_path": [str(Path(__file__).with_name("durgun"))],
    "html_css_files": ["site.css"],
    "html_js_files": ["site.js"],
    "html_math_renderer": "mathml",
    "html_search_language": "sade",
    "html_show_search_summary": False,  # özetler fetch ister; file:// altında çalışmaz
    "html_copy_source": False,
    "html_use_index": False,
    "html_show_sphinx": False,
}
# Temanın, Sphinx'in Türkçe kataloğunda bulunmayan sözleri.
CEVIRILER = {
    "Previous": "Önceki",
    "Next": "Sonraki",
    "Home": "Başlangıç",
    "On this page": "Bu sayfada",
    "Back to top": "Başa dön",
    "Made with ": "Tema: ",
}


def gerekenleri_denetle() -> None:
    for paket in ("sphinx", "myst_parser", "furo", "latex2mathml"):
        if find_spec(paket) is None:
            raise CagriHatasi(
                f"Site için {paket} gerekli; depoda `make site` çalıştırın "
                'ya da `pip install ".[site]"` ile kurun.'
            )


def _icindekiler(sayfalar: Sequence[Path]) -> str:
    gruplar = [
        (MODULLER.get(str(klasor), klasor.name), [yol.with_suffix("").as_posix() for yol in yollar])
        for klasor, yollar in groupby(sayfalar, lambda yol: yol.parent)
    ]
    return "".join(
        "\n" + cit("{toctree}", "\n".join([":hidden:", f":caption: {ad}", "", *adlar])) + "\n"
        for ad, adlar in [*gruplar, ("Ek", ["rapor"])]
    )


def _kaynaklari_yaz(
    kok: Path, defterler: Sequence[Defter], depolar: Mapping[Defter, Depo], klasor: Path
) -> None:
    yollar = {defter: defter.yol.relative_to(kok).with_suffix(".md") for defter in defterler}
    ilk, *gerisi = defterler
    yollar[ilk] = Path("index.md")
    for defter, goreli in yollar.items():
        kosulan = Defter(depolar[defter].defter) if defter in depolar else defter
        ek_not = "" if defter in depolar else f"· {defter.hizmet} kurulu değildi; çıktılar eskidir."
        yol = klasor / goreli.with_name(f"{defter.ad}.md")
        dosya.yaz(yol.with_suffix(".ipynb"), tazele.ciktilarla(defter, kosulan))
        metin = sayfa(kosulan.hucreler, yol, ek_not).replace(f"{ilk.ad}.md", "index.md")
        if defter is ilk:
            metin += _icindekiler([yollar[sonraki] for sonraki in gerisi])
        dosya.yaz(klasor / goreli, metin.encode())
    baglantilar = {defter: yol.as_posix() for defter, yol in yollar.items()}
    dosya.yaz(klasor / "rapor.md", rapor(baglantilar, depolar).encode())
    katalog = {"": "Content-Type: text/plain; charset=UTF-8", **CEVIRILER}
    girdiler = "".join(f'msgid "{soz}"\nmsgstr "{ceviri}"\n\n' for soz, ceviri in katalog.items())
    dosya.yaz(klasor / "locales/tr/LC_MESSAGES/sphinx.po", girdiler.encode())
    dosya.yaz(klasor / "conf.py", "".join(f"{a} = {d!r}\n" for a, d in AYARLAR.items()).encode())


def derle(
    kok: Path, defterler: Sequence[Defter], depolar: Mapping[Defter, Depo], hedef: Path
) -> None:
    with gecici_klasor() as gecici:
        kaynak, html = gecici / "kaynak", gecici / "html"
        _kaynaklari_yaz(kok, defterler, depolar, kaynak)
        komut = [sys.executable, "-X", "utf8", "-m", "sphinx", "-q", "-d", gecici / "agac"]
        if kod := subprocess.run([*map(str, komut), kaynak, html], check=False).returncode:
            raise ChildProcessError(f"Sphinx {kod} koduyla çıktı; {hedef} olduğu gibi bırakıldı")
        for yol in html.rglob("*"):
            if yol.is_file():
                dosya.yaz(hedef / yol.relative_to(html), yol.read_bytes())
    print(f"Site hazır: {(hedef / 'index.html').resolve().as_uri()}")
