"""Yarım dosya bırakmayan yazma."""

import hashlib
import json
import os
import tempfile
from pathlib import Path
from typing import Any

from olcum.araclar import CagriHatasi


def yaz(yol: Path, icerik: bytes) -> None:
    """Okuyan ya eski dosyayı görür ya yenisini."""
    yol.parent.mkdir(parents=True, exist_ok=True)
    taslak = yol.with_name(f".{yol.name}.{os.getpid()}.taslak")
    try:
        taslak.write_bytes(icerik)
        taslak.replace(yol)
    finally:
        taslak.unlink(missing_ok=True)


def json_baytlari(icerik: object) -> bytes:
    metin = json.dumps(icerik, ensure_ascii=False, indent=1, allow_nan=False) + "\n"
    return metin.encode("utf-8", "backslashreplace")  # çözülemeyen dosya adları JSON kaçışı olur


def ozet(yol: Path) -> str:
    with yol.open("rb") as dosya:
        return hashlib.file_digest(dosya, "sha256").hexdigest()


def klasor_hazirla(klasor: Path) -> None:
    """Yazılamayan bir klasör, iş yapıldıktan sonra değil, baştan bildirilir."""
    try:
        klasor.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=klasor).close()
    except OSError as hata:
        raise CagriHatasi(
            f"{klasor} klasörüne yazılamıyor ({hata.strerror}); yazılabilir bir klasör seçin."
        ) from None


def defter_baytlari(icerik: dict[str, Any]) -> bytes:
    """Dosyadan okunmuş bir defter içeriğini JupyterLab'in yazdığı biçimde geri yazar."""
    return (json.dumps(icerik, ensure_ascii=False, indent=1, sort_keys=True) + "\n").encode()
