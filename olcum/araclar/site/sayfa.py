"""Çalıştırılmış bir defteri MyST Markdown sayfasına çevirir."""

import base64
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from olcum import json_metni
from olcum.araclar.defter import Hucre, etiketler, kaynak

KATLAMA_ADLARI = {"# Grafik": "Grafiğin kodu", "# Denetim": "Denetimin kodu"}


def cit(bilgi: str, govde: str) -> str:
    """İçeriği ne olursa olsun erken kapanmayan bir kod çiti."""
    cizgi = "`" * max([3, *(len(dizi) + 1 for dizi in re.findall("`+", govde))])
    return f"{cizgi}{bilgi}\n{govde}\n{cizgi}"


def _html(icerik: str) -> str:
    return cit("{raw} html", icerik)


def _katla(ad: str, sinif: str, parcalar: list[str]) -> Iterator[str]:
    yield _html(f'<details class="{sinif}"><summary>{ad}</summary>')
    yield from parcalar
    yield _html("</details>")


def _markdown(metin: str) -> str:
    return re.sub(r"(\]\((?!\w+:)[^)#]*)\.ipynb", r"\1.md", metin)


def _cikti(cikti: dict[str, Any], resim: Path) -> str:
    veri = {tur: "".join(icerik) for tur, icerik in cikti.get("data", {}).items()}
    if "image/png" in veri:
        resim.write_bytes(base64.b64decode(veri["image/png"]))
        betim = " ".join(veri.get("text/plain", "").split())
        return cit(f"{{figure}} {resim.name}", f":alt: {json_metni(betim)}")
    if 'class="jp-sr-only"' in veri.get("text/html", ""):  # burada resmin kendi alt metni var
        return ""
    if "text/html" in veri:
        tablo = veri["text/html"].replace(
            "<table>", '<div class="table-wrapper"><table class="docutils">'
        )
        return _html(f'<div class="cikti">{tablo.replace("</table>", "</table></div>")}</div>')
    if "text/markdown" in veri:
        return _markdown(veri["text/markdown"])
    metin = veri.get("text/plain") or "".join(cikti.get("text", ""))
    return _html(f'<pre class="cikti">{escape(metin).replace(chr(10), "&#10;")}</pre>')


def _hucre(hucre: Hucre, resim_koku: Path) -> Iterator[str]:
    if hucre["cell_type"] == "markdown":
        yield _markdown(kaynak(hucre))
    if hucre["cell_type"] != "code":
        return
    kod = cit("python", kaynak(hucre))
    ciktilar = [
        _cikti(cikti, resim_koku.with_name(f"{resim_koku.name}-{sira}.png"))
        for sira, cikti in enumerate(hucre["outputs"])
    ]
    ilk_satir = kaynak(hucre).partition("\n")[0]
    if "cozum" in etiketler(hucre):
        yield from _katla("Çözümü göster", "cozum", [kod, *ciktilar])
    elif "sunum" not in etiketler(hucre):
        yield from (kod, *ciktilar)
    elif ilk_satir.startswith("# Yorum"):  # kodu, çıktısındaki cümlelerin şablonundan ibarettir
        yield from ciktilar
    else:
        ad = KATLAMA_ADLARI.get(" ".join(ilk_satir.split()[:2]).rstrip(":"), "Kod")
        yield from (*_katla(ad, "sunum", [kod]), *ciktilar)


def sayfa(hucreler: list[Hucre], yol: Path, ek_not: str) -> str:
    """Sayfanın metni. Resimler `yol`un yanına yazılır; indirilecek defter de orada aranır."""
    parcalar = [
        list(_hucre(hucre, yol.with_name(f"{yol.stem}-{sira}")))
        for sira, hucre in enumerate(hucreler)
    ]
    parcalar.insert(1, [f"{{download}}`Bu defteri indir <{yol.stem}.ipynb>` {ek_not}"])
    return "\n\n".join(parca for hucreninkiler in parcalar for parca in hucreninkiler) + "\n"
