"""127.0.0.1 üzerinde, boş bir kapıda açılan ve bloğuyla birlikte kapanan sunucular."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Any

import aiohttp
from aiohttp import web
from aiohttp.typedefs import Handler

YEREL = "127.0.0.1"
BEKLEYEN_BAGLANTI = 4096  # sürü deneylerinde bütün istemciler aynı anda bağlanır


@asynccontextmanager
async def _gozetim() -> AsyncIterator[Callable[[Exception], None]]:
    """Bildirilen ilk hata bloğu keser ve yeniden atılır; yoksa hücre yeşil ya da asılı kalırdı."""
    hatalar: list[Exception] = []
    try:
        async with asyncio.timeout(None) as kesici:

            def bildir(hata: Exception) -> None:
                with suppress(RuntimeError):  # blok zaten kesiliyor
                    kesici.reschedule(0)
                hatalar.append(hata)

            yield bildir
    except Exception:
        if not hatalar:
            raise
    if hatalar:
        raise hatalar[0]


@asynccontextmanager
async def http_sunucusu(yollar: Iterable[web.AbstractRouteDef]) -> AsyncIterator[str]:
    """`[web.get("/yol", isleyici)]` yollarını sunar ve `http://127.0.0.1:kapı` adresini verir.

    İstemci ayrılınca işleyicisi iptal edilir. İşleyicideki bir hata bloktan dışarı atılır.
    """
    isleyenler: set[asyncio.Task[Any]] = set()

    @web.middleware
    async def gozet(request: web.Request, handler: Handler) -> web.StreamResponse:
        gorev = asyncio.current_task()
        assert gorev is not None
        isleyenler.add(gorev)
        try:
            return await handler(request)
        except web.HTTPException:
            raise
        except Exception as hata:
            ayrildi = request.transport is None or request.transport.is_closing()
            if not (ayrildi and isinstance(hata, ConnectionError)):
                bildir(hata)
            raise asyncio.CancelledError from None  # bağlantıyı, günlüğe yazmadan keser
        finally:
            isleyenler.discard(gorev)

    uygulama = web.Application(middlewares=[gozet])
    uygulama.add_routes(yollar)
    kosucu = web.AppRunner(uygulama, handler_cancellation=True, shutdown_timeout=1, access_log=None)
    await kosucu.setup()
    try:
        async with _gozetim() as bildir:
            await web.TCPSite(kosucu, YEREL, 0, backlog=BEKLEYEN_BAGLANTI).start()
            try:
                yield f"http://{YEREL}:{kosucu.addresses[0][1]}"
            finally:
                await _iptal_et(isleyenler)
    finally:
        await kosucu.cleanup()


@asynccontextmanager
async def tcp_sunucusu(
    isleyici: Callable[[asyncio.StreamReader, asyncio.StreamWriter], Awaitable[None]],
) -> AsyncIterator[tuple[str, int]]:
    """Her bağlantıyı `isleyici`ye verir, o dönünce kapatır; (adres, kapı) çiftini verir.

    İşleyicideki her hata, kopan bağlantının hatası da, bloktan dışarı atılır.
    """
    isleyenler: set[asyncio.Task[Any]] = set()
    kapandi = False

    async def gozet(okuyucu: asyncio.StreamReader, yazici: asyncio.StreamWriter) -> None:
        try:
            await isleyici(okuyucu, yazici)
            yazici.close()
            await asyncio.gather(yazici.wait_closed(), return_exceptions=True)
        except Exception as hata:
            bildir(hata)

    def kabul_et(okuyucu: asyncio.StreamReader, yazici: asyncio.StreamWriter) -> None:
        def bitince(gorev: asyncio.Task[None]) -> None:
            isleyenler.discard(gorev)
            # Tamponunu boşaltarak kapanmış bir aktarımda abort(), AttributeError atar.
            if yazici.get_extra_info("socket").fileno() != -1:
                yazici.transport.abort()

        if kapandi:  # blok biterken kabul edilmekte olan bağlantı
            yazici.transport.abort()
            return
        isleyenler.add(gorev := asyncio.create_task(gozet(okuyucu, yazici)))
        gorev.add_done_callback(bitince)

    async with _gozetim() as bildir:
        sunucu = await asyncio.start_server(kabul_et, YEREL, 0, backlog=BEKLEYEN_BAGLANTI)
        try:
            yield YEREL, sunucu.sockets[0].getsockname()[1]
        finally:
            kapandi = True
            sunucu.close()
            await _iptal_et(isleyenler)


def http_istemcisi(adres: str | None = None, **ayarlar: Any) -> aiohttp.ClientSession:
    """Vekil sunucu kullanmayan, bağlantı sayısını ve süreyi sınırlamayan bir aiohttp oturumu."""
    if "connector" not in ayarlar:
        ayarlar["connector"] = aiohttp.TCPConnector(limit=0)
    ayarlar.setdefault("timeout", aiohttp.ClientTimeout())
    return aiohttp.ClientSession(adres, trust_env=False, **ayarlar)


async def _iptal_et(gorevler: set[asyncio.Task[Any]]) -> None:
    while kalanlar := [gorev for gorev in gorevler if not gorev.done()]:
        for gorev in kalanlar:
            gorev.cancel()
        await asyncio.wait(kalanlar)
