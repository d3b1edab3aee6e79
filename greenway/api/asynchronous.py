"""The API for `async` code: the blocking one, with each wait moved off the event loop."""

import asyncio
import functools
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any, ParamSpec, Self, TypeVar

from greenway.api.commanding import Answer, public_answer
from greenway.api.connection import Connection, connect
from greenway.api.feeds import Changes, Events, Feed
from greenway.api.lock import Lock
from greenway.api.things import Change, Event, Joints, Thing
from greenway.api.translation import public_errors
from network_layer.client.telling import POLL_S

P = ParamSpec("P")
T = TypeVar("T")


def _awaitable(blocking: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
    @functools.wraps(blocking)
    async def call(*arguments: P.args, **keywords: P.kwargs) -> T:
        return await asyncio.to_thread(blocking, *arguments, **keywords)

    return call


class AsyncLock:
    def __init__(self, lock: Lock) -> None:
        self._lock = lock

    def pose(self, joints: Joints) -> None:
        self._lock.pose(joints)

    def move(
        self, position: Sequence[float] | None = None, heading_rad: float | None = None
    ) -> None:
        self._lock.move(position, heading_rad)

    async def release(self) -> None:
        await asyncio.to_thread(self._lock.release)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: type[BaseException] | None, *_: object) -> None:
        await asyncio.to_thread(self._lock.__exit__, kind)


class AsyncConnection:
    """`Connection`'s methods, to be awaited."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.objects = _awaitable(connection.objects)
        self.find = _awaitable(connection.find)
        self.joints = _awaitable(connection.joints)
        self.create = _awaitable(connection.create)
        self.add_character = _awaitable(connection.add_character)
        self.add_model = _awaitable(connection.add_model)
        self.add_sound = _awaitable(connection.add_sound)
        self.add_body = _awaitable(connection.add_body)
        self.throw = _awaitable(connection.throw)
        self.change = _awaitable(connection.change)
        self.pose = _awaitable(connection.pose)
        self.move = _awaitable(connection.move)
        self.play = _awaitable(connection.play)
        self.delete = _awaitable(connection.delete)
        self.venues = _awaitable(connection.venues)
        self.allow = _awaitable(connection.allow)
        self.look_at = _awaitable(connection.look_at)
        self.hand_over = _awaitable(connection.hand_over)
        self.announce = _awaitable(connection.announce)
        self.chat = _awaitable(connection.chat)
        self.reset = _awaitable(connection.reset)
        self.say = _awaitable(connection.say)
        self.voice = _awaitable(connection.voice)
        self.open_voice = _awaitable(connection.open_voice)
        self.close_voice = _awaitable(connection.close_voice)
        self.mute = _awaitable(connection.mute)
        self.mute_venue = _awaitable(connection.mute_venue)
        self.record = _awaitable(connection.record)
        self.gather = _awaitable(connection.gather)
        self.close = _awaitable(connection.close)

    @property
    def online(self) -> bool:
        return self._connection.online

    @property
    def id(self) -> str:
        return self._connection.id

    async def lock(self, thing: Thing | str, *parts: str) -> AsyncLock:
        asking = asyncio.ensure_future(asyncio.to_thread(self._connection.lock, thing, *parts))
        try:
            return AsyncLock(await asyncio.shield(asking))
        except asyncio.CancelledError:
            # The hub may still grant it, and then nobody would ever let go.
            asking.add_done_callback(_let_go)
            raise

    async def tell(
        self,
        thing: Thing | str | None,
        sentence: str,
        *,
        wait: bool = False,
        timeout_s: float | None = None,
    ) -> Answer:
        # It waits on the event loop, since a thread could not be cancelled.
        told = await asyncio.to_thread(self._connection._begin, thing, sentence, timeout_s)
        with closing(told), public_errors():
            while not (answer := told.poll(to_end=wait, timeout_s=timeout_s)):
                await asyncio.sleep(POLL_S)
        return public_answer(answer)

    def watch(
        self, kind: str | None = None, timeout_s: float | None = None
    ) -> AsyncIterator[Change]:
        return _read(self._connection._feed(Changes, kind, timeout_s))

    def events(
        self, kind: str | None = None, timeout_s: float | None = None
    ) -> AsyncIterator[Event]:
        return _read(self._connection._feed(Events, kind, timeout_s))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


def _let_go(late: asyncio.Future[Lock]) -> None:
    if not late.cancelled() and not late.exception():
        late.result().__exit__(asyncio.CancelledError)


async def _read(feed: Feed[T]) -> AsyncIterator[T]:
    # A thread of its own, so that idle watches cannot use up the event loop's shared pool.
    reader = ThreadPoolExecutor(1)
    try:
        while news := await asyncio.wrap_future(reader.submit(next, feed, None)):
            yield news
    finally:
        feed.close()
        reader.shutdown(wait=False)


def _connect_then_wrap(
    blocking: Callable[P, Connection],
) -> Callable[P, Coroutine[Any, Any, AsyncConnection]]:
    async def connect_async(*arguments: P.args, **keywords: P.kwargs) -> AsyncConnection:
        """`connect`, for `async` code. It takes the same arguments."""
        return AsyncConnection(await asyncio.to_thread(blocking, *arguments, **keywords))

    return connect_async


connect_async = _connect_then_wrap(connect)
