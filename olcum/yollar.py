"""Paketle gelen dosyaların yeri, geçici klasörler ve açık dosya sınırı."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PAKET = Path(__file__).resolve().parent
# Kurulu pakette defterler ve veriler paketin içinde, depoda ise yanında durur.
KOK = PAKET / "_paket" if (PAKET / "_paket").is_dir() else PAKET.parent
VERI = KOK / "data"


@contextmanager
def gecici_klasor() -> Iterator[Path]:
    """Blok bitince içindekilerle birlikte silinen boş bir klasör."""
    with tempfile.TemporaryDirectory(prefix="olcum-") as klasor:
        yield Path(klasor)


def dosya_sinirini_yukselt(hedef: int = 10_000) -> None:
    """Her bağlantı ve her çocuk süreç açık dosya tutar; macOS baştan yalnız 256 tane verir."""
    with suppress(ImportError, ValueError, OSError):  # Windows'ta böyle bir sınır yok
        import resource

        yumusak, sert = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= yumusak < hedef:
            resource.setrlimit(resource.RLIMIT_NOFILE, (sert if 0 <= sert < hedef else hedef, sert))
