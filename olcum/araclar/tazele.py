"""Defterlerin içinde saklanan çıktıları son koşununkilerle değiştirir ya da karşılaştırır."""

import copy
from collections.abc import Iterator

from olcum.araclar import dosya
from olcum.araclar.defter import Defter, Hucre, etiketler, hucre_adi
from olcum.araclar.sonuc import SURE_ETIKETI

# Yorumlayıcının sürümü bilerek yok: defter, tazeleyen makineye göre değişmez.
USTVERI = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def _metinler(hucre: Hucre) -> list[tuple[str, str]]:
    """Bir hücrenin resim dışındaki çıktıları; resimlerin baytları makineden makineye değişir."""
    return [
        (tur, "".join(icerik))
        for cikti in hucre.get("outputs", [])
        for tur, icerik in sorted(cikti.get("data", {"text/": cikti.get("text", "")}).items())
        if tur.startswith("text/")
    ]


def eskiyenler(defter: Defter, kosulan: Defter) -> Iterator[str]:
    for sira, (eski, yeni) in enumerate(zip(defter.hucreler, kosulan.hucreler, strict=True), 1):
        if SURE_ETIKETI in etiketler(eski):
            ayni = bool(_metinler(eski)) == bool(_metinler(yeni))
        else:
            ayni = _metinler(eski) == _metinler(yeni)
        if not ayni:
            yer = f"{defter.ad}: {hucre_adi(sira, eski)}"
            yield f"{yer}: saklanan çıktı eskimiş; `make refresh` ile yenileyin"


def ciktilarla(defter: Defter, kosulan: Defter) -> bytes:
    """Defterin kendisi, koşunun çıktılarıyla; koşturucuya bırakılan kayıtlar ayıklanır."""
    icerik = copy.deepcopy(defter.icerik)
    icerik["metadata"] |= USTVERI
    for hucre, yeni in zip(icerik["cells"], copy.deepcopy(kosulan.hucreler), strict=True):
        if hucre["cell_type"] == "code":
            hucre.update(outputs=yeni["outputs"], execution_count=yeni["execution_count"])
            hucre["metadata"].pop("execution", None)  # JupyterLab'in yazdığı zaman damgaları
        for cikti in hucre.get("outputs", []):
            cikti.get("metadata", {}).pop("olcum", None)
    return dosya.defter_baytlari(icerik)


def tazele(defter: Defter, kosulan: Defter) -> Iterator[str]:
    if defter.yol.read_bytes() != defter.baytlar:
        yield f"{defter.ad}: koşu sürerken değiştirildi; üzerine yazılmadı"
    elif (yeni := ciktilarla(defter, kosulan)) != defter.baytlar:
        dosya.yaz(defter.yol, yeni)
        print(f"{defter.ad}: yenilendi")
