#!/usr/bin/env python3
"""Times the compiler on distinct static compositions and divisions, in modewise and in CuTe C++.

Both programs print each result's offset at one index, and the two outputs must agree.
"""

import argparse
import random
import resource
import shutil
import subprocess
from dataclasses import dataclass
from itertools import pairwise
from math import prod
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[2]
WORK = LIBRARY / "target" / "compile_time"
INCLUDES = ["cutlass_library/source", "nvidia/cuda_runtime", "nvidia/cuda_cccl", "nvidia/cuda_nvcc"]
FACTORS = {"powers of two": [2], "with factors 3 and 5": [2, 2, 2, 2, 3, 5]}

Leaves = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Case:
    divides: bool
    left: Leaves
    right: Leaves


def cut(rng: random.Random, factors: list[int], parts: int) -> list[tuple[int, int]]:
    """The factors in runs, each as its product and the product of all before it."""
    ends = [0, *sorted(rng.sample(range(1, len(factors)), parts - 1)), len(factors)]
    return [(prod(factors[start:end]), prod(factors[:start])) for start, end in pairwise(ends)]


def draw(rng: random.Random, primes: list[int], divides: bool) -> Case:
    """Five leaves packed in a random order, and three that cut them evenly."""
    factors = rng.choices(primes, k=rng.randint(10, 14))
    extents = [extent for extent, _ in cut(rng, factors, 5)]
    order = rng.sample(range(5), 5)
    strides = [prod(extents[other] for other in order[: order.index(leaf)]) for leaf in range(5)]
    return Case(divides, tuple(zip(extents, strides)), tuple(rng.sample(cut(rng, factors, 5), 3)))


def distinct_cases(primes: list[int], count: int) -> list[Case]:
    rng = random.Random(1)
    cases: dict[Case, None] = {}
    while len(cases) < count:
        cases[draw(rng, primes, divides=len(cases) % 2 == 1)] = None
    return list(cases)


def rust(cases: list[Case]) -> str:
    def layout(leaves: Leaves) -> str:
        shape, stride = zip(*leaves)
        return f"layout!({shape} : {stride})"

    functions = (
        f"fn case{number}(index: usize) -> isize {{ {layout(case.left)}"
        f".{'logical_divide' if case.divides else 'compose'}({layout(case.right)}).at(index) }}\n"
        for number, case in enumerate(cases)
    )
    calls = "".join(f'println!("{{}}", case{number}(7));\n' for number in range(len(cases)))
    return f"use modewise::prelude::*;\n{''.join(functions)}fn main() {{\n{calls}}}\n"


def cpp(cases: list[Case]) -> str:
    def layout(leaves: Leaves) -> str:
        shape, stride = (",".join(f"Int<{n}>" for n in side) for side in zip(*leaves))
        return f"Layout<Shape<{shape}>, Stride<{stride}>>{{}}"

    functions = (
        f"int case{number}(int index) {{ return {'logical_divide' if case.divides else 'composition'}"
        f"({layout(case.left)}, {layout(case.right)})(index); }}\n"
        for number, case in enumerate(cases)
    )
    calls = "".join(f'printf("%d\\n", case{number}(7));\n' for number in range(len(cases)))
    head = "#include <cstdio>\n#include <cute/layout.hpp>\nusing namespace cute;\n"
    return f"{head}{''.join(functions)}int main() {{\n{calls}}}\n"


def run(*command: str) -> str:
    return subprocess.run(command, cwd=WORK, check=True, stdout=subprocess.PIPE, text=True).stdout


def cpu_seconds(*command: str) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    run(*command)
    return used() - before


def cargo_seconds(subcommand: str) -> float:
    """With the default profile. The library is built already, and nothing of the program is."""
    run("cargo", subcommand, "--quiet", "--target-dir", "target", "--package", "modewise")
    run("cargo", "clean", "--quiet", "--target-dir", "target", "--package", "cases")
    return cpu_seconds("cargo", subcommand, "--quiet", "--target-dir", "target")


def new_solver_seconds() -> float:
    """The same check on nightly, with the new trait solver and the default recursion limit."""
    nightly, folder = ("cargo", "+nightly"), ("--quiet", "--target-dir", "nightly")
    run(*nightly, "check", *folder, "--package", "modewise")
    run(*nightly, "clean", *folder, "--package", "cases")
    return cpu_seconds(*nightly, "rustc", *folder, "--profile", "check", "--", "-Znext-solver=globally")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cutlass", type=Path, help="where pip put nvidia-cutlass and the CUDA headers")
    parser.add_argument("--cases", type=int, default=100)
    parser.add_argument("--runs", type=int, default=3, help="the least time of these is reported")
    arguments = parser.parse_args()
    gxx = ["g++", "-std=c++17", *(f"-I{arguments.cutlass.resolve() / part}/include" for part in INCLUDES)]

    (WORK / "src").mkdir(parents=True, exist_ok=True)
    manifest = "[package]\nname = 'cases'\nedition = '2024'\n[workspace]\n[dependencies]\n"
    (WORK / "Cargo.toml").write_text(f"{manifest}modewise = {{ path = '../..' }}\n")
    shutil.copy(LIBRARY / "Cargo.lock", WORK)

    print("| Extents | `g++ -fsyntax-only` | `cargo check` | New solver | `g++ -g` | `cargo build` |")
    print("|---|---|---|---|---|---|")
    for name, primes in FACTORS.items():
        cases = distinct_cases(primes, arguments.cases)
        (WORK / "src" / "main.rs").write_text(rust(cases))
        (WORK / "cases.cpp").write_text(cpp(cases))
        rounds = [
            (
                cargo_seconds("check"),
                new_solver_seconds(),
                cpu_seconds(*gxx, "-fsyntax-only", "cases.cpp"),
                cargo_seconds("build"),
                cpu_seconds(*gxx, "-g", "cases.cpp", "-o", "peer"),
            )
            for _ in range(arguments.runs)
        ]
        if run("target/debug/cases") != run("./peer"):
            raise SystemExit("modewise and CuTe print different offsets")
        check, new, syntax, build, debug = map(min, zip(*rounds))
        print(
            f"| {name} | {syntax:.1f} s | {check:.1f} s, {check / syntax:.2f} | {new:.1f} s, {new / syntax:.2f} "
            f"| {debug:.1f} s | {build:.1f} s, {build / debug:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
