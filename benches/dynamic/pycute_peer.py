"""Times pycute for `src/main.rs`, which writes its requests to standard input.

A request is a line `operation count`, then `count` cases, one a line, with a tab between operands.
The reply is a line with each case's result, then a line with the nanoseconds of one pass over all.
"""

import sys
import time
from ast import literal_eval
from collections.abc import Callable
from typing import Any

import pycute


def parse(text: str) -> pycute.Layout:
    """pycute has no parser, so this is what its users would write."""
    shape, stride = text.replace(")", ",)").split(":")
    return pycute.Layout(literal_eval(shape), literal_eval(stride))


def result_text(operation: Callable[..., pycute.Layout], case: list[Any]) -> str:
    try:
        return str(operation(*case))
    except AssertionError:
        return "refused"


def answer(name: str, cases: list[list[Any]]) -> None:
    operation = parse if name == "parse" else getattr(pycute, name)
    if name != "parse":
        cases = [list(map(parse, case)) for case in cases]
    results = [result_text(operation, case) for case in cases]
    accepted = [case for case, result in zip(cases, results) if result != "refused"]
    start = time.perf_counter_ns()
    for case in accepted:
        operation(*case)
    elapsed = time.perf_counter_ns() - start
    print("\t".join(results), elapsed, sep="\n", flush=True)


def main() -> None:
    for request in sys.stdin:
        name, count = request.split()
        answer(name, [next(sys.stdin).strip().split("\t") for _ in range(int(count))])


if __name__ == "__main__":
    main()
