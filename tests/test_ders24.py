import asyncio
import re
import select
import socket
from functools import partial

import psutil
import pytest
from defterler import load
from hypothesis import given, settings
from hypothesis import strategies as st

from olcum import tcp_sunucusu

lesson = load(24)


def run(coroutine):
    return asyncio.run(asyncio.wait_for(coroutine, 120))


@given(st.lists(st.text(st.sampled_from("\r\n :ş\u2028data"))))
def test_any_text_survives_framing(messages):
    stream = ": yorum\n\n" + "".join(map(lesson.cercevele, messages))
    assert lesson.olaylar(stream) == [re.sub(r"\r\n?", "\n", text) for text in messages]


def test_a_long_multi_line_message_crosses_processes_and_never_meets_a_proxy(monkeypatch):
    message = "İlk satır\n\ndata: tuzak\n" + "ğ" * 100_000
    with socket.create_server(("127.0.0.1", 0)) as stub:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{stub.getsockname()[1]}")
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        result = run(lesson.capraz_yayin(lesson.BagliOrnek, message))
        assert select.select([stub], [], [], 0)[0] == []
    assert lesson.olaylar(result.akis) == [message]
    assert result.aktarici == {"yayin": 1, "dagitim": 2, "ornek": 2}


def test_a_relay_restart_loses_what_was_published_meanwhile_and_leaves_no_process():
    before = set(psutil.Process().children())
    statuses, received, fragile_exit = run(lesson.kesintiyi_dene())
    first, *_, last = lesson.ASAMALAR
    assert statuses == [202, 503, 202, 202]
    assert received == {"B": [first, last], "C": [first]}
    assert fragile_exit == 1
    assert set(psutil.Process().children()) <= before


def test_an_error_in_an_instances_handler_reaches_the_notebook():
    class Broken(lesson.Ornek):
        def dagit(self, kanal, veri):
            raise KeyError("dağıtılamadı")

    with pytest.raises(ChildProcessError, match="dağıtılamadı"):
        run(lesson.capraz_yayin(Broken, "veri"))


@pytest.mark.parametrize(("forgetful", "counted"), [(True, 6), (False, 1)])
def test_departed_subscribers_are_counted_unless_removed(forgetful, counted):
    instance = lesson.Gozlenen(unutkan=forgetful)
    assert run(lesson.gidenlerden_sonra(instance)) == {"yerel_teslim": counted, "varan": 1}
    assert bool(instance.kanallar) == forgetful


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from("ab"), st.booleans()), max_size=12))
def test_the_registry_copies_only_to_instances_that_still_listen(changes):
    async def publish():
        relay, instances = lesson.KayitliAktarici(), [lesson.KayitliOrnek() for _ in range(3)]
        async with (
            asyncio.TaskGroup() as tasks,
            tcp_sunucusu(partial(lesson.hizmet, relay)) as (_, port),
        ):
            for instance in [*instances, instances[0]]:  # connecting again must not double copies
                await instance.baglan(port, tasks)
            for index, channel, joins in changes:
                if joins:
                    instances[index].ekle(channel, asyncio.Queue())
                elif boxes := instances[index].kanallar.get(channel):
                    instances[index].cikar(channel, boxes[0])
            await asyncio.gather(*(instance.esitle() for instance in instances))
            assert await instances[0].yayinla("a", "veri")
            await asyncio.gather(*(instance.esitle() for instance in instances))
        return instances

    for instance in run(publish()):
        assert instance.sayac["aktaricidan"] == ("a" in instance.kanallar)
        for channel, boxes in instance.kanallar.items():
            assert {box.qsize() for box in boxes} == {int(channel == "a")}
