"""`olcum` komutu. Çıkış kodu: 0 her şey tutuyor, 1 hata ya da fark var, 2 çağrı yanlış."""

import io
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from olcum.araclar import CagriHatasi, defter, kosu, rapor, secenekler, tazele
from olcum.araclar.defter import BozukDefter, Defter
from olcum.araclar.depo import Depo


def _kostur(cagri: Namespace, cikti: Path) -> tuple[int, list[Defter]]:
    """Çıkış kodu ve geçerli bir sonucu olan defterler."""
    defterler = defter.sec(defter.kok_bul(cagri.notebooks), cagri.lessons)
    ayarlar = kosu.Ayarlar(
        cikti,
        cagri.verilenler,
        zorla=cagri.force,
        eszamanli=cagri.j or kosu.varsayilan_eszamanlilik(),
        sure_siniri=cagri.timeout,
        adiyla_istendi=bool(cagri.lessons),
    )
    sonuclar = kosu.kostur(defterler, ayarlar)
    tamamlar = {sonuc.ad for sonuc in sonuclar if sonuc.durum == "tamam"}
    return rapor.bildir(sonuclar), [secilen for secilen in defterler if secilen.ad in tamamlar]


def _run(cagri: Namespace) -> int:
    return _kostur(cagri, cagri.out)[0]


def _refresh(cagri: Namespace) -> int:
    kod, defterler = _kostur(cagri, cagri.out)
    islem = tazele.eskiyenler if cagri.check else tazele.tazele
    for secilen in defterler:
        for sorun in islem(secilen, Defter(Depo(cagri.out, secilen.ad).defter)):
            print(sorun)
            kod = 1
    return kod


def main(sozcukler: Sequence[str] | None = None) -> int:
    for akis in (sys.stdout, sys.stderr):
        if isinstance(akis, io.TextIOWrapper):
            akis.reconfigure(errors="replace")  # dar bir uçbirim kodlaması koşuyu düşürmesin
    komutlar = {"run": _run, "refresh": _refresh}
    try:
        cagri = secenekler.ayristir(sys.argv[1:] if sozcukler is None else sozcukler)
        return komutlar[cagri.komut](cagri)
    except CagriHatasi as hata:
        print(hata, file=sys.stderr)
        return 2
    except BozukDefter as hata:
        print(hata, file=sys.stderr)
        return 1
    except OSError as hata:
        print(f"Dosya işlemi başarısız: {hata}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nKoşu kesildi; biten defterlerin sonuçları duruyor.", file=sys.stderr)
        return 130
