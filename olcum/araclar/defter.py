"""Ders defterlerini bulur ve çalıştırmadan okur."""

import difflib
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from olcum.araclar import CagriHatasi
from olcum.yazi import sadelestir
from olcum.yollar import KOK

BASLANGIC = "00-baslangic.ipynb"
PAKETTEKILER = KOK / "notebooks"
Hucre = dict[str, Any]


class BozukDefter(Exception):
    """Okunamayan bir defter; iletisi dosyayı ve nedeni söyler."""


def kaynak(hucre: Hucre) -> str:
    return "".join(hucre["source"])


def etiketler(hucre: Hucre) -> list[str]:
    return list(hucre.get("metadata", {}).get("tags", []))


def hucre_adi(no: int, hucre: Hucre) -> str:
    """İletilerde hücreyi buldurmaya yeten sırası ve ilk satırı."""
    ilk_satir = kaynak(hucre).strip().partition("\n")[0][:60]
    return f"{no}. hücre (`{ilk_satir}`)"


@dataclass(frozen=True)
class Defter:
    yol: Path

    @property
    def ad(self) -> str:
        return self.yol.stem

    @property
    def no(self) -> int:
        return int(self.ad[:2])

    @cached_property
    def baytlar(self) -> bytes:
        """Bir kez okunur: koşu sürerken kaydedilen değişiklik o koşunun sonucuna mal edilmez."""
        return self.yol.read_bytes()

    @cached_property
    def icerik(self) -> dict[str, Any]:
        try:
            icerik: dict[str, Any] = json.loads(self.baytlar)
            if icerik["nbformat"] != 4:
                raise ValueError("nbformat 4 değil")
            icerik["metadata"].get("olcum", {}).get("hizmet")
            for hucre in icerik["cells"]:
                _ = hucre["cell_type"], kaynak(hucre), etiketler(hucre)
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as hata:
            neden = f"{type(hata).__name__}: {hata}"
            raise BozukDefter(f"{self.yol} geçerli bir defter değil ({neden})") from None
        return icerik

    @property
    def hucreler(self) -> list[Hucre]:
        return list(self.icerik["cells"])

    @property
    def baslik(self) -> str:
        for hucre in self.hucreler:
            if hucre["cell_type"] == "markdown" and (ilk := re.match(r"# (.+)", kaynak(hucre))):
                return ilk[1]
        return self.ad

    @property
    def hizmet(self) -> str | None:
        """Bir laboratuvarın gerek duyduğu gerçek sunucu."""
        hizmet: str | None = self.icerik["metadata"].get("olcum", {}).get("hizmet")
        return hizmet


def kok_bul(verilen: Path | None = None) -> Path:
    """Verilen klasör; yoksa içinde bulunulan çalışma kopyası; o da yoksa paketteki defterler."""
    if verilen is not None:
        if not hepsi(verilen):
            raise CagriHatasi(f"--notebooks: {verilen} içinde NN-ad.ipynb biçiminde defter yok.")
        return verilen.resolve()
    for klasor in (Path.cwd(), *Path.cwd().parents):
        for aday in (klasor, klasor / "notebooks"):
            if any(aday.glob(BASLANGIC)):
                return aday
    return PAKETTEKILER


def hepsi(kok: Path) -> list[Defter]:
    yollar = [*kok.glob("[0-9][0-9]-*.ipynb"), *kok.glob("[0-9]-*/[0-9][0-9]-*.ipynb")]
    # Aynı numaradan birkaç dosya varsa kısa adlısı asıldır; öbürü "-Copy1" gibi bir kopyadır.
    yollar.sort(key=lambda yol: (len(yol.name), yol), reverse=True)
    defterler = {int(yol.name[:2]): Defter(yol) for yol in yollar}
    return [defterler[no] for no in sorted(defterler)]


def sec(kok: Path, istenenler: Sequence[str]) -> list[Defter]:
    """`7`, `07` ya da dosya adıyla anılan defterler; hiçbiri anılmadıysa hepsi."""
    defterler = hepsi(kok)
    adlar = {ad: d for d in defterler for ad in (str(d.no), d.ad[:2], d.ad, d.ad[3:])}
    secilen = set()
    for istenen in istenenler:
        ad = sadelestir(Path(istenen).name.removesuffix(".ipynb"))
        if ad not in adlar:
            if ad.isdecimal() and len(ad) < 10:
                oneri = min(defterler, key=lambda defter: abs(defter.no - int(ad))).ad
            else:
                oneri = adlar[en_yakin(ad, adlar)].ad
            aralik = f"{defterler[0].no:02d}-{defterler[-1].no:02d}"
            raise CagriHatasi(
                f"{istenen!r} diye bir ders yok (dersler: {aralik}); en yakını: {oneri}."
            )
        secilen.add(adlar[ad])
    return [defter for defter in defterler if defter in secilen or not istenenler]


def en_yakin(ad: str, adaylar: Iterable[str]) -> str:
    return difflib.get_close_matches(sadelestir(ad), list(adaylar), n=1, cutoff=0)[0]
