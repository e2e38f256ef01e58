"""Koşunun ekranda görünen yüzü: ilerleme ve kapanış tablosu."""

import sys
from collections.abc import Callable, Sequence
from typing import Self

from olcum.araclar.sonuc import Sonuc
from olcum.yazi import sayi

EN_COK_SORUN = 20


def hukum(sonuc: Sonuc) -> str:
    if sonuc.durum != "tamam":
        return {"fark": "KURSTAN FARKLI", "hata": "HATA", "atlandi": "atlandı"}[sonuc.durum]
    if sonuc.degisenler:
        return f"çalıştı; kursla karşılaştırılmadı (değişen: {', '.join(sonuc.degisenler)})"
    if not sonuc.ayni:
        return "çalıştı"
    sureler = f"; {sonuc.sureler} süre ölçüldü" if sonuc.sureler else ""
    return f"{sonuc.ayni} değer kursla aynı{sureler}"


class Ilerleme:
    """Uçbirimde defter başına bir çubuk; günlük dosyasında biten defter başına bir satır."""

    def __init__(self, toplam: int) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

        self._toplam = toplam
        self._biten = 0
        self._cubuklar = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            MofNCompleteColumn(),
            console=Console(),
            transient=True,
            disable=not sys.stdout.isatty(),
        )

    def __enter__(self) -> Self:
        self._cubuklar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._cubuklar.stop()

    def izle(self, ad: str) -> Callable[[int, int], None]:
        cubuk = self._cubuklar.add_task(ad, total=None)
        return lambda hucre, toplam: self._cubuklar.update(cubuk, completed=hucre, total=toplam)

    def bitti(self, sonuc: Sonuc) -> None:
        self._biten += 1
        for cubuk in self._cubuklar.tasks:
            if cubuk.description == sonuc.ad:
                self._cubuklar.remove_task(cubuk.id)
        print(f"[{self._biten}/{self._toplam}] {sonuc.ad}: {hukum(sonuc)}", flush=True)


def bildir(sonuclar: Sequence[Sonuc]) -> int:
    """Kapanış tablosunu ve sorunları yazar; çıkış kodunu verir."""
    en = max(len(sonuc.ad) for sonuc in sonuclar)
    print(f"\n{'ders':{en}}  {'süre':>8}  sonuç")
    for sonuc in sonuclar:
        sure = "güncel" if sonuc.guncel else f"{sayi(sonuc.sure, 1)} s" if sonuc.sure else "-"
        print(f"{sonuc.ad:{en}}  {sure:>8}  {hukum(sonuc)}")
    print()
    for sonuc in sonuclar:
        for satir in [*sonuc.uyarilar, *sonuc.sorunlar[:EN_COK_SORUN]]:
            print(f"{sonuc.ad}: {satir}")
        if len(sonuc.sorunlar) > EN_COK_SORUN:
            print(f"{sonuc.ad}: ve {len(sonuc.sorunlar) - EN_COK_SORUN} fark daha")
    basarisiz = sum(sonuc.basarisiz for sonuc in sonuclar)
    atlanan = sum(sonuc.durum == "atlandi" for sonuc in sonuclar)
    ozet = f"{len(sonuclar) - basarisiz - atlanan} defter tamam, {basarisiz} başarısız"
    ozet += f", {atlanan} atlandı" if atlanan else ""
    if ayni := sum(sonuc.ayni for sonuc in sonuclar):
        ozet += f"; {ayni} değer kursla aynı"
    if sureler := sum(sonuc.sureler for sonuc in sonuclar):
        ozet += f", {sureler} süre ölçüldü"
    print(f"{ozet}.")
    return 1 if basarisiz else 0
