"""Ders defterlerinin ölçüm aletleri. Herkese açık olan her ad `__all__` içindedir."""

from importlib import import_module
from typing import TYPE_CHECKING

from olcum import yerel

if TYPE_CHECKING:
    from olcum import cizim, kural
    from olcum.ag import basi_oku, tcp_sunucusu
    from olcum.ag_http import http_istemcisi, http_sunucusu
    from olcum.alistirma import Alistirma
    from olcum.cocuk import Hat, nokta
    from olcum.ders import Ders
    from olcum.erisim_izi import iz_oku
    from olcum.hizmet import hizmet_baslat
    from olcum.kurs import bildirilen
    from olcum.kutuphane import Kutuphane
    from olcum.saat import Saat
    from olcum.surec import Son, Surec, ayri_surecte, ilk_gelen
    from olcum.tarama import tara
    from olcum.uretec import Uretec
    from olcum.yazi import anlat, json_metni, sayi, yuzde
    from olcum.yollar import gecici_klasor

__all__ = [
    "Alistirma",
    "Ders",
    "Hat",
    "Kutuphane",
    "Saat",
    "Son",
    "Surec",
    "Uretec",
    "anlat",
    "ayri_surecte",
    "basi_oku",
    "bildirilen",
    "cizim",
    "gecici_klasor",
    "hizmet_baslat",
    "http_istemcisi",
    "http_sunucusu",
    "ilk_gelen",
    "iz_oku",
    "json_metni",
    "kural",
    "nokta",
    "sayi",
    "tara",
    "tcp_sunucusu",
    "yuzde",
]

_MODULLER = {
    "ag": ["basi_oku", "tcp_sunucusu"],
    "ag_http": ["http_istemcisi", "http_sunucusu"],
    "alistirma": ["Alistirma"],
    "cocuk": ["Hat", "nokta"],
    "ders": ["Ders"],
    "erisim_izi": ["iz_oku"],
    "hizmet": ["hizmet_baslat"],
    "kurs": ["bildirilen"],
    "kutuphane": ["Kutuphane"],
    "saat": ["Saat"],
    "surec": ["Son", "Surec", "ayri_surecte", "ilk_gelen"],
    "tarama": ["tara"],
    "uretec": ["Uretec"],
    "yazi": ["anlat", "json_metni", "sayi", "yuzde"],
    "yollar": ["gecici_klasor"],
}

yerel.harf_kuralini_sabitle()

if not TYPE_CHECKING:

    def __getattr__(ad: str) -> object:
        # İlk kullanımda yüklenir ki çocuk süreçler pandas ile matplotlib'i beklemesin.
        for modul, adlar in _MODULLER.items():
            if ad in adlar:
                return getattr(import_module(f"olcum.{modul}"), ad)
        if ad in __all__:
            return import_module(f"olcum.{ad}")
        raise AttributeError(f"olcum paketinde {ad!r} yok")

    def __dir__() -> list[str]:
        return __all__
