"""`-p` değerlerini, hiçbir çekirdek açılmadan, defterin kendi kurallarıyla denetler."""

import ast
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from olcum import kural
from olcum.araclar import CagriHatasi
from olcum.araclar.defter import BozukDefter, Defter, en_yakin, etiketler, kaynak

# papermill'den geçmiş bir defterde ikinci hücre birinciyi ezer.
PARAMETRE_ETIKETLERI = {"parameters", "injected-parameters"}


def varsayilanlar(defter: Defter) -> dict[str, Any]:
    """Parametre hücresindeki atamalar."""
    degerler = {}
    for hucre in defter.hucreler:
        if PARAMETRE_ETIKETLERI.isdisjoint(etiketler(hucre)):
            continue
        try:
            for deyim in ast.parse(kaynak(hucre)).body:
                match deyim:
                    case ast.Assign([ast.Name(ad)], deger) | ast.AnnAssign(
                        ast.Name(ad), _, ast.expr() as deger
                    ):
                        degerler[ad] = ast.literal_eval(deger)
        except (SyntaxError, ValueError, TypeError):
            raise BozukDefter(
                f"{defter.yol}: parametre hücresi yalnız `ad = sabit` satırlarından oluşmalı"
            ) from None
    return degerler


def kurallar(defter: Defter) -> dict[str, kural.Kural]:
    """`Ders(...)` çağrısındaki kurallar; kuralı olmayan parametre, varsayılanının türüne uyar."""
    bulunan: dict[str, kural.Kural] = {}
    for hucre in defter.hucreler:
        if hucre["cell_type"] != "code" or "Ders(" not in kaynak(hucre):
            continue
        with suppress(SyntaxError):  # çekirdek bunu hücresiyle birlikte bildirir
            for dugum in ast.walk(ast.parse(kaynak(hucre))):
                match dugum:
                    case ast.Call(ast.Name("Ders") | ast.Attribute(_, "Ders"), _, adlilar):
                        for adli in adlilar:
                            with suppress(ValueError, TypeError):  # sabit değilse çekirdek denetler
                                bulunan[str(adli.arg)] = _hesapla(adli.value)
    degerler = varsayilanlar(defter)
    bulunan = {ad: k for ad, k in bulunan.items() if ad in degerler and isinstance(k, kural.Kural)}
    for ad, deger in degerler.items():
        if ad not in bulunan and (turune_gore := _ture_gore(deger)):
            bulunan[ad] = turune_gore
    return bulunan


def _hesapla(dugum: ast.expr) -> Any:
    match dugum:
        case ast.Attribute(_, ad) | ast.Name(ad) if ad in kural.__all__:
            return getattr(kural, ad)
        case ast.Call(islev, girdiler, adlilar):
            adli_girdiler = {str(adli.arg): _hesapla(adli.value) for adli in adlilar}
            return _hesapla(islev)(*map(_hesapla, girdiler), **adli_girdiler)
    return ast.literal_eval(dugum)


def _ture_gore(deger: object) -> kural.Kural | None:
    match deger:
        case bool():
            return None
        case int():
            return kural.Tam(-math.inf, math.inf)
        case float():
            return kural.Ondalik(-math.inf, math.inf)
        case str():
            return kural.Metin()
        case [ilk, *_] if oge := _ture_gore(ilk):
            return kural.Liste(oge, bos_olabilir=True)
    return None


def coz(defter: Defter, verilenler: Mapping[str, str]) -> dict[str, Any]:
    """Defterin bu çağrıda kullanacağı bütün parametreler."""
    try:
        return kural.denetle(kurallar(defter), {**varsayilanlar(defter), **verilenler})
    except kural.ParametreHatasi as hata:
        raise CagriHatasi(f"{defter.ad}: {hata}") from None


def denetle(defterler: Sequence[Defter], verilenler: Mapping[str, str]) -> None:
    """Verilen her parametre en az bir derste bulunmalı ve bulunduğu her derste geçerli olmalı."""
    bilinen: set[str] = set()
    bozuklar = []
    for defter in defterler:
        try:
            bilinen.update(coz(defter, verilenler))
        except BozukDefter as hata:
            bozuklar.append(hata)  # koşuda kendi adıyla bildirilir; öbür defterler yine çalışır
    for ad in verilenler:
        if ad not in bilinen:
            if bozuklar:
                raise CagriHatasi(f"{ad!r} parametresi aranırken: {bozuklar[0]}.")
            oneri = f"en yakını: {en_yakin(ad, bilinen)}" if bilinen else "hiç parametreleri yok"
            if 0 < len(bilinen) <= 12:
                oneri += f" (hepsi: {', '.join(sorted(bilinen))})"
            raise CagriHatasi(f"Seçilen derslerde {ad!r} diye bir parametre yok; {oneri}.")
