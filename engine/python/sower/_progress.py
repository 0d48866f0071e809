"""How far a batch has got, on standard error."""

import sys

_SECONDS_BEFORE_SHOWING = 1


class Progress:
    def __init__(self, total: int | None) -> None:
        self._total = total
        self._unproven = 0

    def __enter__(self) -> None:
        from tqdm import tqdm

        # A log needs no more than a line now and then.
        is_watched = sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
        self._bar = tqdm(
            total=self._total,
            unit=" positions",
            delay=_SECONDS_BEFORE_SHOWING,
            mininterval=0.2 if is_watched else 10,
            miniters=1,
            smoothing=0,
            disable=sys.stderr is None,
        )

    def __exit__(self, *_: object) -> None:
        self._bar.close()

    def count(self, rows: list[str]) -> None:
        self._unproven += sum("~" in row for row in rows)
        self._bar.set_postfix_str(f"{self._unproven} with estimates", refresh=False)
        self._bar.update(len(rows))
