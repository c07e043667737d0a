"""Give each core batches of its own, which is faster than sharing every product between them."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

import torch

Item = TypeVar("Item")
Result = TypeVar("Result")


def _use_threads(count: int) -> None:
    torch.get_num_threads()  # its first call in a thread would undo the next line
    torch.set_num_threads(count)


def in_order(
    function: Callable[[Item], Result], batches: Sequence[Item], model: Any
) -> Generator[Result, None, None]:
    """Yield the result for each batch, computing only a few ahead."""
    threads = torch.get_num_threads()
    # Models fill caches in their first call. Code that came with one may do so in any call.
    shareable = model.device.type == "cpu" and type(model).__module__.startswith("transformers.")
    workers = min(threads, len(batches) - 1) if shareable else 1
    alone = 1 if workers > 1 else len(batches)
    yield from map(function, batches[:alone])
    if workers > 1:
        pool = ThreadPoolExecutor(workers, initializer=_use_threads, initargs=(threads // workers,))
        running: deque[Future[Result]] = deque()
        try:
            for batch in batches[alone:]:
                running.append(pool.submit(function, batch))
                if len(running) > 2 * workers:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)
            torch.set_num_threads(threads)
