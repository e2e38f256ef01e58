"""`olcum` komutu. Çıkış kodu: 0 her şey tutuyor, 1 hata ya da fark var, 2 çağrı yanlış."""

import codecs
import io
import os
import shutil
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from olcum import gecici_klasor
from olcum.araclar import CagriHatasi, defter, dosya, kopya, kosu, lab, rapor, secenekler, tazele
from olcum.araclar.defter import BozukDefter, Defter
from olcum.araclar.depo import Depo
from olcum.yazi import SADE_HARFLER


def _ayarlar(cagri: Namespace, cikti: Path) -> kosu.Ayarlar:
    return kosu.Ayarlar(
        cikti,
        cagri.verilenler,
        zorla=cagri.force,
        eszamanli=cagri.j or kosu.varsayilan_eszamanlilik(),
        sure_siniri=cagri.timeout,
        adiyla_istendi=bool(cagri.lessons),
    )


def _secilenler(cagri: Namespace) -> list[Defter]:
    defterler = defter.sec(defter.kok_bul(cagri.notebooks), cagri.lessons)
    kosu.denetle(defterler, _ayarlar(cagri, cagri.out))
    return defterler


@contextmanager
def _sonuclar(
    cagri: Namespace, defterler: list[Defter], cikti: Path | None
) -> Iterator[tuple[int, dict[Defter, Depo]]]:
    """Çıkış kodu ve başarılı derslerin, başka bir koşunun değiştiremeyeceği sonuç kopyaları."""
    with gecici_klasor() as gecici:
        if cikti is None:
            yazilir = os.access("build" if Path("build").exists() else ".", os.W_OK)
            cikti = Path("build") if yazilir else gecici / "build"
        ayarlar = _ayarlar(cagri, cikti)
        sonuclar = kosu.kostur(defterler, ayarlar)
        kod = rapor.bildir(sonuclar)
        tamamlar = [d for d, s in zip(defterler, sonuclar, strict=True) if s.durum == "tamam"]
        for tamam in tamamlar:
            shutil.copytree(cikti / tamam.ad, gecici / tamam.ad, ignore=lambda *_: [".kilit"])
        # Arada başka bir koşu aynı klasöre yazdıysa kopya güncel çıkmaz ve yeniden üretilir.
        kopyalar = kosu.kostur(tamamlar, replace(ayarlar, cikti=gecici, zorla=False))
        if any(sonuc.basarisiz for sonuc in kopyalar):
            yield rapor.bildir(kopyalar), {}
        else:
            yield kod, {tamam: Depo(gecici, tamam.ad) for tamam in tamamlar}


def _run(cagri: Namespace) -> int:
    return rapor.bildir(kosu.kostur(_secilenler(cagri), _ayarlar(cagri, cagri.out)))


def _refresh(cagri: Namespace) -> int:
    islem = tazele.eskiyenler if cagri.check else tazele.tazele
    with _sonuclar(cagri, _secilenler(cagri), cagri.out) as (kod, depolar):
        for secilen, depo in depolar.items():
            for sorun in islem(secilen, Defter(depo.defter)):
                print(sorun)
                kod = 1
    return kod


def _figures(cagri: Namespace) -> int:
    from olcum.araclar import disari

    defterler = _secilenler(cagri)
    dosya.klasor_hazirla(cagri.out)
    disari.dokumu_oku(cagri.out)
    istek = disari.Istek(cagri.format, cagri.style, cagri.excel)
    with _sonuclar(cagri, defterler, cagri.results) as (kod, depolar):
        if depolar:
            isci_sayisi = cagri.j or kosu.cekirdek_sayisi()
            disari.aktar(list(depolar.values()), cagri.out, istek, isci_sayisi)
    return kod


def _site(cagri: Namespace) -> int:
    from olcum.araclar.site import kur

    kur.gerekenleri_denetle()
    defterler = _secilenler(cagri)
    dosya.klasor_hazirla(cagri.out)
    with _sonuclar(cagri, defterler, cagri.results) as (kod, depolar):
        if kod == 0:
            kur.derle(defter.kok_bul(cagri.notebooks), defterler, depolar, cagri.out)
    return kod


def _init(cagri: Namespace) -> int:
    kok = defter.kok_bul(cagri.notebooks) if cagri.notebooks else defter.PAKETTEKILER
    kopya.kopyala(kok, cagri.DIR, cagri.student)
    return 0


def _lab(cagri: Namespace) -> int:
    return lab.ac(defter.kok_bul(cagri.notebooks), cagri.kalan)


_KOMUTLAR = {
    "run": _run,
    "refresh": _refresh,
    "figures": _figures,
    "site": _site,
    "init": _init,
    "lab": _lab,
}


def _sade_harfler(hata: UnicodeError) -> tuple[str, int]:
    """Uçbirimin kodlamasında olmayan harfin yerine en yakın ASCII harfi koyar."""
    assert isinstance(hata, UnicodeEncodeError)
    harfler = hata.object[hata.start : hata.end].translate(SADE_HARFLER)
    return harfler.encode("ascii", "replace").decode(), hata.end


def main(sozcukler: Sequence[str] | None = None) -> int:
    codecs.register_error("sade", _sade_harfler)
    for akis in (sys.stdout, sys.stderr):
        if isinstance(akis, io.TextIOWrapper):
            akis.reconfigure(errors="sade")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Ctrl-C gibi toplanarak çıkılır
    try:
        cagri = secenekler.ayristir(sys.argv[1:] if sozcukler is None else sozcukler)
        return _KOMUTLAR[cagri.komut](cagri)
    except CagriHatasi as hata:
        print(hata, file=sys.stderr)
        return 2
    except (BozukDefter, OSError) as hata:
        print(f"İşlem tamamlanamadı: {hata}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nKoşu kesildi; biten defterlerin sonuçları duruyor.", file=sys.stderr)
        return 130
