"""Laboratuvarların gerçek sunucularını bulur ve başlatır."""

import os
import shutil
from pathlib import Path

from olcum.yollar import KOK

PROGRAMLAR = {
    "nginx": ["nginx"],
    "valkey": ["valkey-server", "redis-server"],
    "rabbitmq": ["rabbitmq-server"],
}


def bul(hizmet: str) -> Path | None:
    """Hizmetin programını PATH'te ya da `make servers` ile kurulan ortamda arar."""
    yollar = os.pathsep.join([os.environ.get("PATH", ""), str(KOK / ".servers" / "bin")])
    for program in PROGRAMLAR[hizmet]:
        if yol := shutil.which(program, path=yollar):
            return Path(yol)
    return None
