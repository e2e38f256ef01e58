"""Komut satırının dilbilgisi. Yanlış bir çağrı tek bir Türkçe satırla geri çevrilir."""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from olcum import kural
from olcum.araclar import CagriHatasi
from olcum.araclar.defter import en_yakin

KOMUTLAR = {
    "run": "execute notebooks and compare their tables with the course",
    "figures": "export charts and CSV tables",
    "site": "build the course as static pages",
    "init": "make a working copy of the notebooks",
    "lab": "open JupyterLab on the start page",
    "refresh": "rewrite the outputs stored in the notebooks",
}
_CEVIRILER = {
    r"argument (\S+): expected .*": r"\1 bir değer ister",
    r"unrecognized arguments: (.*)": r"tanınmayan seçenek: \1",
    r"the following arguments are required: (.*)": r"eksik: \1",
    r"argument (\S+): ignored explicit argument .*": r"\1 değer almaz",
}


class _Ayristirici(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        for kalip, karsilik in _CEVIRILER.items():
            message = re.sub(kalip, karsilik, message)
        raise CagriHatasi(f"Yanlış çağrı: {message}. Yardım: {self.prog} --help")


def _kuralla(ad: str, kurali: kural.Kural) -> Callable[[str], Any]:
    def cevir(metin: str) -> Any:
        try:
            return kural.denetle({ad: kurali}, {ad: metin})[ad]
        except kural.ParametreHatasi as hata:
            raise CagriHatasi(str(hata)) from None

    return cevir


def _bicimler(metin: str) -> list[str]:
    cevir = _kuralla("--format", kural.Secenek("svg", "png", "pdf"))
    return list(dict.fromkeys(cevir(bicim.strip()) for bicim in metin.split(",")))


def _kur(komut: str) -> _Ayristirici:
    ayristirici = _Ayristirici(f"olcum {komut}", description=KOMUTLAR[komut], allow_abbrev=False)
    ekle = ayristirici.add_argument
    if komut == "init":
        ekle("DIR", type=Path, help="where the copy goes; existing files are kept")
        ekle("--student", action="store_true", help="leave out solutions and outputs")
    if komut in ("run", "figures", "refresh"):
        ekle("lessons", nargs="*", metavar="NN", help="lesson numbers (default: all)")
    if komut in ("run", "figures", "site", "refresh"):
        ekle("--force", action="store_true", help="execute even if the results are current")
        ekle("-j", type=_kuralla("-j", kural.Tam(1, 64)), metavar="N", help="notebooks at a time")
        sure = _kuralla("--timeout", kural.Ondalik(1, 86_400))
        ekle("--timeout", type=sure, default=600, metavar="S", help="seconds per notebook (600)")
        cikti = {"figures": "build/figures", "site": "build/site"}.get(komut, "build")
        ekle("--out", type=Path, default=Path(cikti), metavar="DIR", help=f"default: {cikti}")
    if komut in ("run", "figures"):
        ekle("-p", nargs=2, metavar=("NAME", "VALUE"), help="set a parameter; repeatable")
    if komut in ("figures", "site"):
        ekle("--results", type=Path, metavar="DIR", help="run results to reuse (default: build)")
    if komut == "figures":
        ekle("--format", type=_bicimler, default="svg,png,pdf", help="default: svg,png,pdf")
        bicem = _kuralla("--style", kural.Secenek("print", "slide"))
        ekle("--style", type=bicem, default="print", help="print (default) or slide")
        ekle("--excel", action="store_true", help="CSV for Turkish Excel: BOM, ';', decimal comma")
    if komut == "site":
        ayristirici.set_defaults(lessons=[])
    if komut == "refresh":
        ekle("--check", action="store_true", help="write nothing; fail if outputs are stale")
    ekle("--notebooks", type=Path, metavar="DIR", help="the notebooks to use")
    return ayristirici


def _parametreleri_ayir(sozcukler: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """argparse `-0,5` gibi değerleri seçenek sandığından `-p` çiftleri önceden ayrılır."""
    verilenler, kalan = {}, []
    akis = iter(sozcukler)
    for sozcuk in akis:
        if not sozcuk.startswith("-p"):
            kalan.append(sozcuk)
            continue
        ad, deger = next(akis, None), next(akis, None)
        if sozcuk != "-p" or ad is None or deger is None:
            raise CagriHatasi("-p bir ad ve bir değer ister; örnek: -p tohum 7")
        if ad in verilenler:
            raise CagriHatasi(f"{ad!r} iki kez verildi; her parametre bir kez verilmeli.")
        verilenler[ad] = deger
    return verilenler, kalan


def ayristir(sozcukler: Sequence[str]) -> argparse.Namespace:
    if not sozcukler or sozcukler[0] in ("-h", "--help"):
        print("usage: olcum COMMAND [--help]\n")
        print(*(f"  {ad:8} {isi}" for ad, isi in KOMUTLAR.items()), sep="\n")
        raise SystemExit(0 if sozcukler else 2)
    komut, *kalan = sozcukler
    if komut not in KOMUTLAR:
        oneri = f"en yakını: {en_yakin(komut, KOMUTLAR)} (hepsi: {', '.join(KOMUTLAR)})"
        raise CagriHatasi(f"{komut!r} diye bir komut yok; {oneri}.")
    cagri = argparse.Namespace(komut=komut, verilenler={})
    if komut in ("run", "figures"):
        cagri.verilenler, kalan = _parametreleri_ayir(kalan)
    if komut == "lab":
        cagri, cagri.kalan = _kur(komut).parse_known_args(kalan, cagri)  # gerisi JupyterLab'indir
        return cagri
    return _kur(komut).parse_intermixed_args(kalan, cagri)
