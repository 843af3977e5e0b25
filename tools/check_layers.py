"""Checks the product's structure: which folder may include which, that there is no include cycle among
modules or folders, and that some calls stay in their folders. Usage: check_layers.py [ROOT]"""

import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path, PurePosixPath

# A folder, with those below it, may include the listed ones and whatever they may.
MAY_INCLUDE: dict[str, list[str]] = {
    "agent/shared/os": [],
    "agent/shared/base": ["agent/shared/os"],
    "agent/shared/classfile": ["agent/shared/base"],
    "agent/shared/format": ["agent/shared/base"],
    "agent/shared/fingerprint": ["agent/shared/classfile", "agent/shared/format"],
    "agent/shared/flow": ["agent/shared/fingerprint"],
    "agent/config": ["agent/shared/format"],
    "agent/project": ["agent/config", "agent/shared/fingerprint"],
    "agent/rewrite": ["agent/shared/flow"],
    "agent/record": ["agent/rewrite"],
    "agent/jvm": ["agent/project", "agent/record"],
    "agent/frameworks": ["agent/jvm"],
    "agent/loading": ["agent/jvm"],
    "agent/native": ["agent/jvm"],
    "agent/observe": ["agent/jvm"],
    "agent/onload.c": ["agent/frameworks", "agent/loading", "agent/native", "agent/observe"],
    "engine/support": ["agent/shared/base"],
    "engine/model": ["engine/support", "agent/shared/flow"],
    "engine/import": ["engine/model"],
    "engine/solve": ["engine/model"],
    "engine/select": ["engine/import"],
    "engine/diff": ["engine/model"],
    "engine/explain": ["engine/model"],
    "engine/hotspots": ["engine/select", "engine/explain"],
    "engine/study": ["engine/solve"],
    "engine/launch": ["engine/model"],
    "engine/baseline": ["engine/select", "engine/launch"],
    "engine/report": ["engine/baseline", "engine/hotspots", "engine/diff", "engine/explain", "engine/study"],
    "engine/cli": ["engine/report"],
}

# What it is, how it is spelled, and the only folders that may have it.
CONFINED = [
    (
        "differs between systems",
        r'"/proc/|<(fts|endian|linux/\w+|sys/(syscall|prctl|epoll|inotify))\.h>|\.incbin|\bst_[amc]tim\b|\bSI_KERNEL\b'
        r"|\b(memrchr|qsort_r|reallocarray|pipe2|gettid|sigwaitinfo|sigtimedwait|sigaction|pthread_sigmask"
        r"|strchrnul|mempcpy|rawmemchr|mremap|sched_getaffinity|dl_iterate_phdr)\(",
        ["agent/shared/os"],
    ),
    ("rounds differently between processors", r"\blong double\b|\bstrtold\(", []),
    (
        "needs a JVM",
        r"<(jni|jvmti)\.h>",
        ["agent/jvm", "agent/frameworks", "agent/loading", "agent/native", "agent/observe", "agent/onload.c"],
    ),
    (
        "prints",
        r"\b(notice|printf|puts|putchar)\(|\bstd(out|err)\b",
        ["engine/support", "engine/import", "engine/report", "engine/cli"],
    ),
]

INCLUDE_PATH = ["agent/shared", "agent", "engine"]
COMMENT_OR_LITERAL = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.DOTALL)

Graph = dict[str, dict[str, str]]  # from, to, and an include that shows it


def is_within(path: str, folder: str) -> bool:
    return PurePosixPath(path).is_relative_to(folder)


def layer_of(path: str) -> str | None:
    return next((layer for layer in MAY_INCLUDE if is_within(path, layer)), None)


def reach_of(layer: str) -> set[str]:
    return {layer}.union(*map(reach_of, MAY_INCLUDE[layer]))


def without_comments(source: str) -> str:
    return COMMENT_OR_LITERAL.sub(
        lambda found: "\n" * found[0].count("\n") if found[0][0] == "/" else found[0], source
    )


def includes_of(path: str, sources: dict[str, str]) -> Iterator[str]:
    """The product's own files among them."""
    for name in re.findall(r'^\s*#\s*include\s*["<]([^">]+)', sources[path], re.MULTILINE):
        candidates = (
            posixpath.normpath(f"{base}/{name}") for base in [posixpath.dirname(path), *INCLUDE_PATH]
        )
        if included := next((candidate for candidate in candidates if candidate in sources), None):
            yield included


def wrong_includes(sources: dict[str, str]) -> Iterator[str]:
    for path in sources:
        layer = layer_of(path)
        if not layer:
            yield f"{path}: its folder is not in the table of tools/check_layers.py"
            continue
        for included in includes_of(path, sources):
            if layer_of(included) not in reach_of(layer):
                yield f"{path}: {layer} may not include {included}"


def misplaced_calls(sources: dict[str, str]) -> Iterator[str]:
    for fault, spelling, homes in CONFINED:
        place = f"in {', '.join(homes)}" if homes else "nowhere"
        for path, source in sources.items():
            if not any(is_within(path, home) for home in homes):
                for found in re.finditer(spelling, source):
                    line = source.count("\n", 0, found.start()) + 1
                    yield f"{path}:{line}: {found[0].strip('(')} {fault}, and belongs {place}"


def graph_by(part_of: Callable[[str], str], sources: dict[str, str]) -> Graph:
    graph: Graph = defaultdict(dict)
    for path in sources:
        for included in includes_of(path, sources):
            if part_of(path) != part_of(included):
                graph[part_of(path)].setdefault(part_of(included), f"{path} includes {included}")
    return graph


def cycles(kind: str, graph: Graph) -> Iterator[str]:
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as error:
            ring = error.args[1][::-1]
        steps = [graph[source][target] for source, target in pairwise(ring)]
        yield "\n    ".join([f"a cycle among {kind}:", *steps])
        del graph[ring[0]][ring[1]]


def module_of(path: str) -> str:
    return posixpath.splitext(path)[0]


def check(root: Path) -> list[str]:
    files = sorted(file for top in ("agent", "engine") for file in (root / top).rglob("*.[ch]"))
    sources = {file.relative_to(root).as_posix(): without_comments(file.read_text("utf-8")) for file in files}
    return [
        *wrong_includes(sources),
        *misplaced_calls(sources),
        *cycles("modules", graph_by(module_of, sources)),
        *cycles("folders", graph_by(posixpath.dirname, sources)),
    ]


if __name__ == "__main__":
    sys.exit("\n".join(check(Path(sys.argv[1] if len(sys.argv) > 1 else "."))) or None)
