"""tools/check_layers.py, which `make lint` runs, on small trees."""

import pytest
from check_layers import check

SOUND = {
    "agent/shared/base/text.h": "/* Unlike memrchr(), it does not printf(). */",
    "agent/shared/os/linux.c": 'char *path = "/proc/self/exe";',
    "engine/model/a.h": '#include "base/text.h"',
    "engine/model/a.c": '#include "model/a.h"\n#include "model/b.h"',
    "engine/model/b.h": "",
    "engine/report/page/page.h": '#include "report/text.h"',
    "engine/report/text.h": '#include "model/a.h"',
    "engine/report/text.c": 'puts("done");',
}


def findings(root, files):
    for name, text in (SOUND | files).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return check(root)


def test_a_sound_tree_passes(tmp_path):
    assert findings(tmp_path, {}) == []


@pytest.mark.parametrize(
    ("name", "text", "finding"),
    [
        ("engine/diff/d.c", '#include "report/text.h"', "engine/diff may not include engine/report/text.h"),
        ("agent/record/r.c", '#include "../../engine/model/a.h"', "may not include engine/model/a.h"),
        ("engine/misc/m.c", "", "its folder is not in the table"),
        ("engine/model/b.c", '#include "model/a.h"', "a cycle among modules"),
        ("engine/report/all.c", '#include "report/page/page.h"', "a cycle among folders"),
        ("engine/model/b.c", "\nqsort_r(a, 1, 1, f, 0);", "b.c:2: qsort_r differs between systems"),
        ("agent/record/r.c", 'open("/proc/self/stat");', "differs between systems"),
        ("agent/record/r.c", "#include <jni.h>", "needs a JVM"),
        ("engine/diff/d.c", 'notice("slower");', "notice prints"),
    ],
)
def test_each_fault_is_found(tmp_path, name, text, finding):
    (found,) = findings(tmp_path, {name: text})
    assert finding in found
